// What programs mean, through the whole compiler and the interpreter. Operands are variables, so
// that it is the generated code which works each result out, and not the folding of constants.
#include "outcome.h"
#include "support/test.h"

#define SCRIPT(...) #__VA_ARGS__
#define MAIN(...) "thread void main() {" #__VA_ARGS__ "}"
#define expect cir_test_expect_outcome

// clang-format off

#define SAY SCRIPT(int say(int n) { print(n); return n; })
#define SLOW SCRIPT(thread int slow(int n) { yield(); return n; })

CIR_TEST(operators_give_what_c_does)
{
    expect(MAIN(int a = 17, b = -5; print(a + b, a - b, a * b, a / b, a % b, -a / 5, -a % 5);),
           "12 22 -85 -3 2 -3 -2|");
    expect(MAIN(int a = 12, b = 10; print(a & b, a | b, a ^ b, ~a, -a, !a, !!a, a << b, -a >> 2);),
           "8 14 6 -13 -12 0 1 12288 -3|");
    expect(MAIN(int a = 2147483647, n = 33; print(a + 1, a * 2, 1 << n, 8 >> n);),
           "-2147483648 -2 2 4|");
    expect(MAIN(int a = 1, b = 2; print(a < b, a <= b, a > b, a >= b, a == b, a != b, b >= b);),
           "1 1 0 0 0 1 1|");
    expect(MAIN(float a = 1.5, b = 4; print(a + b, a - b, a * b, a / b, -a, a > b, b >= a, !a);),
           "5.5 -2.5 6 0.375 -1.5 0 1 0|");
    expect(MAIN(int i = 7; float f = -2.9; print(i / 2, i / 2.0, (int)f, <int>(f * 1e20), f * i);),
           "3 3.5 -2 -2147483648 -20.3|");
    expect(MAIN(int a = 5; a += 3; a -= 1; a *= 6; a /= 4; a %= 7; a <<= 4; a >>= 1; a |= 1;
                a &= 29; a ^= 6; print(a);),
           "31|");
    expect(MAIN(float f = 0.5; f++; ++f; f -= 1; print(f--, f, --f);), "1.5 0.5 -0.5|");
}

CIR_TEST(vectors_and_strings_are_values)
{
    expect(MAIN(vector a = vector(1, 2, 3), b = a; b.y = 5; float f = 2;
                print(a + b, b - a, a * f, f * a, a / f, -a, a == b, a != b);),
           "2 7 6 0 3 0 2 4 6 2 4 6 0.5 1 1.5 -1 -2 -3 0 1|");
    expect(MAIN(vector v = vector(1, 2, 3); v = vector(v.z, v.x, v.y); print(v); v *= v.x;
                print(v); v = cross(v, vector(0, 1, 0)); print(v, (v + v).x, (v + v).z);),
           "3 1 2|9 3 6|-6 0 9 -12 18|");
    expect(MAIN(vector v = vector(0, 3, 4); float f = -2.5; int i = -4;
                print(length(v), dot(v, v), normalize(v), abs(f), abs(i), floor(f), sqrt(v.z));
                print(min(i, 3), max(i, 3), min(f, i), max(f, i), sin(v.x), cos(v.x));
                print(atan2(v.x, v.y), tick_seconds());),
           "5 25 0 0.6 0.8 2.5 4 -3 2|-4 3 -4 -2.5 0 1|0 0.25|");
    expect(MAIN(string a = "ab", b = a; b += "c"; a = b + a; a = a + a; int n = 4;
                print(a, b, length(a), a == b, b == "abc", b != "abc", "<" + (string)n + ">");),
           "abcababcab abc 10 0 1 0 <4>|");
    expect(SCRIPT(vector make(float f) { return vector(f, f + 1, f + 2); })
           MAIN(float x, y = 9, z = 8; x = make(1).x; print(x, y, z); x = y > z ? y : make(4).x;
                print(x, y, z); x = y < z ? y : make(4).x; print(x, y, z, make(1).z);),
           "1 9 8|9 9 8|4 9 8 3|");
    expect(MAIN(entity me = self, nobody; print(me == self, me != nobody, !me, !nobody);
                if (me) print(1); if (nobody) print(2); me = none; print(me == nobody);),
           "1 1 0 1|1|1|");
}

CIR_TEST(operands_go_from_left_to_right)
{
    expect(MAIN(int a = 1; print(a + (a = 2)); print((a = 5) + a, (a = 1) + (a = 2), a);),
           "3|10 3 2|");
    expect(MAIN(int i = 1; print(i++ + i++, i); print(++i * ++i, i); i = i++; print(i);),
           "3 3|20 5|5|");
    expect(MAIN(int i = 1; i += i++; print(i); i += (i = 10); print(i); i -= --i; print(i);),
           "2|12|1|");
    expect(MAIN(int a[3], i = 1; a[i] = i++; a[i--] += i; a[i] *= (i = 7); print(a[0], a[1], a[2]);),
           "0 7 1|");
    expect(MAIN(int g[3][3], i = 0; g[i][++i] = ++i; g[i][i--] += i + 4; print(g[0][1], g[2][2]);),
           "2 5|");
    expect(MAIN(int a[2] = {1, 2}; print(a[0] + (a[0] = 5), a[1] + a[a[1] - 1]++, a[1]);),
           "6 4 3|");
    expect(MAIN(vector v = vector(1, 2, 3); print(v + vector(v.x = 5, v.x, 0), v.y + (v = v * 2).y);),
           "6 7 3 6|");
    expect(MAIN(int a = 1; print(min(a, a = 0), max(a, a = -1), a ^^ (a = 0), a > (a = -1));),
           "0 0 1 1|");
    expect(MAIN(string s = "a"; s += (s = "b"); print(s + (s = "c") + s);), "abcc|");
    expect(SCRIPT(int x = 1; int f() { x = 100; return 2; })
           MAIN(x += f(); print(x); print(x + f(), x); x = 1; print(f() + x);),
           "3|5 100|102|");
    expect(SAY SCRIPT(int pair(int a, int b) { return a * 10 + b; })
           MAIN(int i = 1; print(pair(i, i++), pair(say(3), pair(say(4), say(5))), say(6) > say(7));),
           "3|4|5|6|7|11 75 0|");
    expect(SAY MAIN(int a[4], b, c; a[say(1)] = a[say(2)] = b = c = say(3); print(a[1], a[2], b, c);
                    b = (say(4), say(5), c + 1); print(b);),
           "1|2|3|3 3 3 3|4|5|4|");
}

CIR_TEST(conditions_short_circuit)
{
    expect(SAY MAIN(print(say(0) && say(1), say(2) && say(3), say(4) || say(5), say(0) || say(0));),
           "0|2|3|4|0|0|0 1 1 0|");
    expect(SAY MAIN(if (say(1) && say(0) || !(say(0) || say(0)) && say(2)) print("yes");
                    if (!(say(1) && say(2)) || say(0) && say(3)) print("no");),
           "1|0|0|0|2|yes|1|2|0|");
    expect(SAY MAIN(float f = 0.5; print(say(2) ^^ say(4), 0 ^^ f, f ^^ self, 1 || f ^^ f && f);),
           "2|4|0 1 0 1|");
    expect(SAY MAIN(int a = 0; print(a ? say(1) : a + 1 ? say(2) : say(3), (a ? "x" : "y") + "z");
                    a ? print(4) : print(5); a = a ? a : a + 6; print(a);),
           "2|2 yz|5|6|");
    expect(MAIN(float zero = 0, nan = zero / zero;
                print(nan < 1, nan >= 1, nan == nan, nan != nan, !nan, !-zero);
                if (nan < 1) print(1); if (!(nan < 1)) print(2); if (nan >= 1) print(3);
                if (!(nan >= 1)) print(4); if (nan == nan) print(5); if (nan != nan) print(6);
                if (nan) print(7); if (-zero) print(8);),
           "0 0 0 1 0 1|2|4|6|7|");
    expect(MAIN(int a = 1, b = 2; if ((a < b) == 5) print(1); if ((a < b) != 5) print(2);
                if ((a < b) == 1) print(3); if ((!a) == 2) print(4);),
           "2|3|");
}

CIR_TEST(loops_break_and_continue)
{
    expect(MAIN(for (int i = 0, j = 5; i < j; i++, j--) print(i, j);
                for (int i = 3; i < 3; i++) print("never");),
           "0 5|1 4|2 3|");
    expect(MAIN(int n = 9; for (int i = 2; i <= 2; i++) print(i); for (int i = 1; i >= 1; i--) print(i);
                for (int i = 0; i >= 1; i--) print("never"); for (int i = 0; n < 5; i++) print("never");),
           "2|1|");
    expect(MAIN(int i = 0; while (i++ < 5) { if (i == 2) continue; if (i == 4) break; print(i); }
                do { if (--i == 2) continue; print(i); } while (i > 2); print(i);),
           "1|3|3|2|");
    expect(MAIN(int n = 0; for (;;) { for (int i = 0; true; i++) { if (i == 2) break; n++; }
                if (n > 5) break; } while (false) n = 0; do n++; while (0); print(n);),
           "7|");
    expect(MAIN(for (int i = 0; i < 2; i++) { int n; string s; float a[2]; int m = n + 1;
                print(n, s + ".", a[i], m); n = 5; s = "x"; a[1] = 2; }),
           "0 . 0 1|0 . 0 1|");
    expect(MAIN(int x = 1; { int x = 2; { float x = 3.5; print(x); } print(x); } print(x);),
           "3.5|2|1|");
}

CIR_TEST(a_switch_falls_through)
{
    expect(MAIN(for (int i = 0; i < 5; i++) { switch (i + 1) { case 1: print("a"); default:
                print("d"); case 2: print("b"); break; case 4: continue; case 5: } print(i); }),
           "a|d|b|0|b|1|d|b|2|4|");
    expect(SCRIPT(int f(int n) { switch (n) { case 90: return 1; case -2147483647 - 1: return 2;
                  case 0: return 3; case 2147483647: return 4; case -7: return 5; case 3: return 6;
                  case 4: return 7; case 5: return 8; case 6: return 9; case 50: return 10; }
                  return 0; })
           MAIN(print(f(90), f(-2147483647 - 1), f(0), f(2147483647), f(-7), f(3), f(4), f(5),
                      f(6), f(50), f(-8), f(1), f(7), f(91));),
           "1 2 3 4 5 6 7 8 9 10 0 0 0 0|");
    expect(MAIN(for (int i = 0; i < 2; i++) switch (i) { case 0: int n = 4; int a[2] = {5, 6};
                case 1: int last = n + 1; yield(); print(n, a[1], last); }
                switch (3) { case 3: print(3); } switch (3) { }),
           "~4 6 5|~0 0 1|3|");
}

CIR_TEST(arrays_hold_each_type)
{
    expect(SCRIPT(int g[2][3] = {{1, 2}, {4, 5, 6}}; string names[3] = {"a", "bc"};
                  vector path[2] = {vector(1, 2, 3), vector(4, 5, 6)}; float after = 9;)
           MAIN(int i = 1, j = 2; print(g[i][j], g[0][j], g[i][0], g[1][1], names[i], names[j] + ".");
                g[i][j] += 4; g[0][i]++; path[i].y = 0; path[i].z += 1; path[0].x--;
                print(g[1][2], g[0][1], path[1], path[0], path[i].x++, path[i].x, after);),
           "6 0 4 5 bc .|10 3 4 0 7 0 2 3 4 5 9|");
    expect(MAIN(int i = 1; vector v[2][2]; string s[2] = {"x"}; entity e[2]; int a[3] = {i, i + 1};
                v[i][0] = vector(1, 2, 3); v[i][i] = v[i][0] * 2; v[i][i].x = -1; s[i] = s[0] + "y";
                e[i] = self; print(v[1][1], v[0][i], s[1], e[0] == self, e[1] == self, a[i], a[2]);),
           "-1 4 6 0 0 0 xy 0 1 2 0|");
    expect(MAIN(int a[2] = {1, 2}; { int b[2] = {3, 4}; print(a[1], b[1]); }
                if (a[0] == 0) { int c[1]; } else if (a[0] == 1) { int d[5]; d[4] = 5; print(d[1]); }
                int e[2] = {6, a[0] + 6}; print(a[0], e[1]);),
           "2 4|0|1 7|");
}

CIR_TEST(references_reach_the_variable_itself)
{
    expect(SCRIPT(int g = 1, items[2][2]; void swap(int &a, int &b) { int t = a; a = b; b = t; }
                  void pass(int &a, int b) { swap(a, b); print(b); })
           MAIN(int x = 2, i = 1, own[2] = {3, 4}; swap(x, g); swap(own[i], items[i][i]);
                pass(own[0], 9); print(x, g, own[0], own[1], items[1][1]);),
           "3|1 2 9 0 4|");
    expect(SCRIPT(int g = 1; int both(int &a, int &b) { a = 5; b += a; return a + (b = 1) + a + g; }
                  int bump(int &n) { return ++n; })
           MAIN(int x = 1; print(both(x, x), both(g, g)); print(x + bump(x), x); x *= bump(x);
                print(x); x = bump(x) + 1; print(x);),
           "13 13|3 2|6|8|");
    expect(SCRIPT(vector g[2]; void set(float &f, float to) { f = to; }
                  void bend(vector &v) { v.x += 1; set(v.z, v.x + v.y); v = v * 2; }
                  void shout(string &s) { s += "!"; })
           MAIN(vector v; int i = 1; string s[2]; set(v.y, 2); bend(v); set(g[i].y, 5); bend(g[i]);
                set(g[0].z, 7); shout(s[i]); shout(s[1]); print(v, g[1], g[0], s[1]);),
           "2 4 6 2 10 12 0 0 7 !!|");
}

CIR_TEST(a_local_is_read_before_a_later_callee_changes_it)
{
    expect(SCRIPT(int bump(int &n) { return n += 10; })
           MAIN(int x = 1, a[3]; print(x + bump(x)); x = 1; print(min(x, bump(x)));
                x = 1; a[x] = bump(x); print(a[1]); x = 1; x -= bump(x); print(x);),
           "12|1|11|-10|");
}

CIR_TEST(a_const_reference_sees_changes_and_takes_any_value)
{
    expect(SCRIPT(int g = 1; int peek(const int &n) { g++; return n; }
                  int relay(const int &n) { return peek(n); }
                  float part(const float &f, vector &v) { v.y = 7; return f; })
           MAIN(vector v; print(peek(g), relay(g), peek(g + 0), part(v.y, v), part(g, v));),
           "2 3 3 7 4|");
    expect(SCRIPT(const int K[2] = {4, 5}; int add(const int &a, const int &b) { return a + b; }
                  int sum(const int &n) { return n == 0 ? 0 : sum(n - 1) + n; }
                  string twice(const string &s) { return s + s; })
           MAIN(int i = 1; print(add(add(1, 2), add(K[i], 4)), sum(4), twice(twice("a") + "b"));),
           "12 10 aabaab|");
    expect(SLOW SCRIPT(thread void tell(const string &s, const int &n) { yield(); print(s, n); })
           MAIN(for (int i = 0; i < 2; i++) tell("n" + (string)i, slow(i) + 1);),
           "~~n0 1|~~n1 2|");
}

CIR_TEST(the_smallest_int_is_a_literal)
{
    expect(MAIN(int n = -2147483648; print(n, n - 1, 0.5 * -2147483648, 1 - -2147483648);
                switch (n) { case -2147483648: print("least"); }),
           "-2147483648 2147483647 -1.07374e+09 -2147483647|least|");
}

CIR_TEST(functions_recurse_and_return_each_type)
{
    expect(SCRIPT(int fib(int n) { return n < 2 ? n : fib(n - 1) + fib(n - 2); }
                  int even(int n) { return n == 0 || odd(n - 1); }
                  int odd(int n) { return n != 0 && even(n - 1); }
                  string repeat(string s, int n) { return n == 1 ? s : s + repeat(s, n - 1); }
                  float half(float f) { return f / 2; } entity me() { return self; }
                  vector pick(int n, vector a, vector b) { return n ? a : b; }
                  void early(int n) { if (n) return; print("late"); })
           MAIN(early(1); early(0); print(fib(12), even(9), repeat("ab", 3), half(3), me() == self,
                pick(0, vector(1, 1, 1), vector(2, 3, 4)));),
           "late|144 0 ababab 1.5 1 2 3 4|");
    expect(SCRIPT(thread void swing(int n) { yield(); } void plain() { swing(4); }
                  event void door::open(int n, string why) { })
           MAIN(int n = 1; start swing(n + 1); plain(); door::open(n, "a"); self.door::open(3, "b");),
           "start swing 2|start swing 4|door::open 1 a|door::open 7 3 b|");
}

CIR_TEST(a_wait_keeps_what_is_half_done)
{
    expect(SLOW SCRIPT(int g = 3;)
           MAIN(int a = 2; print(a * 5 + slow(1), a + slow(2), g * (7 - slow(3)), slow(4) < slow(5));),
           "~~~~~11 4 12 1|");
    expect(SLOW SCRIPT(int g[3][3];)
           MAIN(int i = 1; g[i + 1][slow(1)] = slow(5); g[i + 1][i] += slow(2); i += slow(i++);
                int a[3] = {slow(7), slow(8)}; print(g[2][1], i, a[0], a[1], a[2]);),
           "~~~~~~7 2 7 8 0|");
    expect(SLOW MAIN(string s = "a"; vector v = vector(1, 2, 3);
                     print(s + "b" + (string)slow(1), (v + v) * slow(2), (v + v).y + slow(1));
                     print(vector(v.x + 1, slow(3), slow(4)), self == (slow(1) ? self : none));
                     print(v.x + 1 ^^ slow(0));),
           "~~~ab1 4 8 12 5|~~~2 3 4 1|~1|");
    expect(SLOW SCRIPT(int g[2]; thread void add(int &to, int n) { wait(n); to += slow(n); })
           MAIN(int x = 1, own[2], i = 1; add(x, slow(2)); add(own[i], slow(3)); add(g[i], slow(4));
                print(x, own[1], g[1]);),
           "~~~~~~~~~3 3 4|");
    expect(SLOW MAIN(for (int i = slow(0); slow(i) < 2; i += slow(1)) { int i = slow(9); print(i); }
                     switch (slow(1)) { int skipped; case 1: wait(1); print(skipped); }
                     if (slow(0) && slow(1) || slow(2)) print("end");),
           "~~~9|~~~9|~~~~0|~~end|");
}

CIR_TEST(a_fault_is_reported_where_it_happens)
{
    expect("void main() { int a = 1, b;\n print(1); a = a +\n  a / b; }", "1|!3:5");
    expect("void main() { int a = 1;\n a %= 0; }", "!2:4");
    expect("void main() { int a = 1, b;\n a / b; print(1); }", "!2:4");
    expect("int a[2];\nvoid main() { int i = 2;\n  a[0] =\n  a[i]; }", "!4:3");
    expect("int a[2];\nvoid main() { int i = 2;\n  a[i] =\n  a[i - 1]; }", "!3:3");
    expect("void main() { int g[2][3], i = 3;\n print(g[0][i]); }", "!2:8");
    expect("void main() { int g[2][4], i = 1073741824;\n print(g[i][0]); }", "!2:8");
    expect("void f(int &n) { }\nvoid main() { int a[2], i = -1;\n f(a[i]); }", "!3:4");
    expect("void main() { string s = \"ab\";\n while (true) s = s\n + s; }", "!3:2");
    expect("void main() {\n for (;;); }", "!2:2");
    expect("void main() { int i = 0;\n while (i < 5) { i = 0; } }", "!2:2");
    expect("int f(int n) { return 1 +\n f(n); }\nvoid main() { f(1); }", "!2:2");
}

// Once as constants, which are folded, and once as variables.
#define EXPECT_BOTH(variables, values, expected)                                                   \
    expect("void main() { const " variables "; print(" values "); }", expected);                   \
    expect("void main() { " variables "; print(" values "); }", expected)

CIR_TEST(everyday_maths_is_built_in)
{
    EXPECT_BOTH("float h = 0.5", "tan(h), asin(h), acos(h), atan(h), exp(h), log(h), pow(9, h), PI",
                "0.546302 0.523599 1.0472 0.463648 1.64872 -0.693147 3 3.14159|");
    EXPECT_BOTH("float h = 2.5", "ceil(h), ceil(-h), round(h), round(-h), fmod(-6, h), fmod(h, 0)",
                "3 -2 3 -3 -1 nan|");
    EXPECT_BOTH("int n = 7", "clamp(n, 0, 5) / 2, clamp(n, 8, 9), clamp(n, 0, 5.5), lerp(n, 9, .25)",
                "2 8 5.5 7.5|");
    EXPECT_BOTH("vector v = vector(1, 2, 2)", "lerp(v, v * 3, 0.5), distance(v, -v)", "2 4 4 6|");
    EXPECT_BOTH("float big = 3e38, small = 1e-45",
                "normalize(vector(big, 0, 0)), normalize(vector(0, -small, 0))", "1 0 0 0 -1 0|");
    expect("const int PI = 3; int pow(int n) { return n; }"
           "void main() { int distance = 2, log = 1; print(PI, pow(4), distance + log); }", "3 4 3|");
}

CIR_TEST(a_substring_stays_within_the_string_and_splits_no_character)
{
    EXPECT_BOTH("string s = \"door\"", "substring(s, 1, 2), substring(s, 2, 2147483647), "
                "substring(s, -1, 2), substring(s, 9, 1) + substring(s, 2, -1) + \".\"", "oo or d .|");
    EXPECT_BOTH("string s = \"aéb\"", "substring(s, 0, 2), substring(s, 2, 2)", "a éb|");
    expect(MAIN(string s = "door"; s = substring(s, 1, 3); print(s);), "oor|");
}

// clang-format on

int semantics_tests(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(operators_give_what_c_does),
        cmocka_unit_test(vectors_and_strings_are_values),
        cmocka_unit_test(operands_go_from_left_to_right),
        cmocka_unit_test(conditions_short_circuit),
        cmocka_unit_test(loops_break_and_continue),
        cmocka_unit_test(a_switch_falls_through),
        cmocka_unit_test(arrays_hold_each_type),
        cmocka_unit_test(references_reach_the_variable_itself),
        cmocka_unit_test(a_local_is_read_before_a_later_callee_changes_it),
        cmocka_unit_test(a_const_reference_sees_changes_and_takes_any_value),
        cmocka_unit_test(the_smallest_int_is_a_literal),
        cmocka_unit_test(functions_recurse_and_return_each_type),
        cmocka_unit_test(a_wait_keeps_what_is_half_done),
        cmocka_unit_test(a_fault_is_reported_where_it_happens),
        cmocka_unit_test(everyday_maths_is_built_in),
        cmocka_unit_test(a_substring_stays_within_the_string_and_splits_no_character),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
