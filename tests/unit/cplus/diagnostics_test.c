// What the compiler says of a faulty script, where, and that it says nothing else.
#include "base/error_lines.h"
#include "support/cplus.h"

#include <string.h>

// In `text`, $ marks the place of each error and @ that of each warning. The first has `words`.
typedef struct Case {
    const char *text;
    const char *words;
} Case;

static bool check_case(CirTestCplus *cplus, const Case *each)
{
    char text[1024] = {0};
    CirError expected[8];
    uint32_t count = 0;
    bool has_error = false;
    for (const char *at = each->text; *at != '\0'; at++) {
        const size_t size = strlen(text);
        if (*at == '$' || *at == '@') {
            const CirPosition position = cir_source_position(&(CirSource){"", text, size}, size);
            expected[count++] = (CirError){.is_warning = *at == '@', .place = position.place};
            has_error |= *at == '$';
        } else {
            text[size] = *at;
        }
    }

    const bool has_failed = cir_test_cplus_try(cplus, text) == NULL;
    const CirTestDiagnostics *found = &cplus->diagnostics;
    bool is_right = has_failed == has_error && found->kept_count == count;
    for (uint32_t i = 0; is_right && i < count; i++) {
        is_right = found->kept[i].is_warning == expected[i].is_warning &&
                   memcmp(&found->kept[i].place, &expected[i].place, sizeof(CirPlace)) == 0;
    }

    if (is_right && count > 0) {
        const char *words = strstr(found->kept[0].message, each->words);
        is_right = words != NULL && words < strstr(found->kept[0].message, CIR_ERROR_LINE_BREAK);
    }
    if (!is_right) {
        for (uint32_t i = 0; i < found->kept_count; i++) {
            cir_error_print(&found->kept[i]);
        }
        print_error("That is not what was expected of:\n%s\n\n", each->text);
    }
    return is_right;
}

// Every case is tried, so that one run shows all that are wrong.
static void check_cases(const Case *cases, uint32_t count)
{
    CirTestCplus *cplus = cir_test_cplus_create();
    uint32_t wrong_count = 0;
    for (uint32_t i = 0; i < count; i++) {
        wrong_count += !check_case(cplus, &cases[i]);
    }
    cir_test_cplus_destroy(cplus);
    assert_int_equal(wrong_count, 0);
}

CIR_TEST(a_bad_token_is_named_once)
{
    static const Case cases[] = {
        {"void f() { print($“hello there”); }", "curly quote"},
        {"void f() {\n print($\"hello”);\n print(1);\n}", "curly quote"},
        {"void f() {\n string s = $\"open;\n print(s);\n}", "not closed"},
        {"int a = 3 $– 1;", "dash"},
        {"int a = 3 $× 2;", "not ASCII"},
        {"int gr$öße = 1, höhe = 2;", "only ASCII letters"},
        {"int a = 1 $\x01;", "control character"},
        {"int a = $`1;", "no meaning"},
        {"int a;\n$/* never closed\nint b = c;", "never ends"},
        {"int a = $2147483648;", "too large"},
        {"int a = $0x100000000;", "too large"},
        {"int a = $99999999999999999999999;", "too large"},
        {"float a = $1e39;", "too large"},
        {"int a = $08;", "octal"},
        {"int a = $10u;", "suffix"},
        {"int a = $12abc;", "not a number"},
        {"float a = $1.2.3;", "not a number"},
        {"string s = \"C:$\\games\";", "backslash"},
        {"string s = $\"a\\0b\";", "zero byte"},
        {"string s = $'text';", "double quotes"},
    };
    check_cases(cases, CIR_COUNT(cases));
}

CIR_TEST(the_rest_of_c_is_named_for_what_it_is)
{
    static const Case cases[] = {
        {"$#define N 4\nint a[N];", "no macros"},
        {"#include $<stdio.h>\nvoid f() {}", "system headers"},
        {"$struct point {\n    int x;\n};\nvoid f() {}", "each field"},
        {"$typedef int score;\nscore best;", "the type itself"},
        {"$enum { RED, GREEN };\nint a = RED;", "const int"},
        {"void f() { $double d = 1; print(d); }", "use float"},
        {"$unsigned int a;\nvoid f() { a = 1; }", "use int"},
        {"void f() { $static int calls; calls++; }", "use a global"},
        {"void f() { $goto end; }", "use a loop"},
        {"void f() { int $*p; }", "no pointers"},
        {"void g(int &x) {}\nvoid f() { int a; g($&a); }", "no pointers"},
        {"void f() { int a; int $&b = a; }", "only a parameter"},
        {"void f(int a$[]) {}\nvoid g() { f(1); }", "cannot be an array"},
        {"void f(int a $= 1) {}", "default"},
        {"int a[2][2]$[2];", "one or two"},
        {"int$[2] a;", "after its name"},
        {"$bool done = false;\nvoid f() { done = true; }", "use int"},
        {"void f() { $printf(\"%d\", 1); }", "use print"},
        {"entity e = $NULL;", "use none"},
        {"int $string = 1;", "keyword"},
    };
    check_cases(cases, CIR_COUNT(cases));
}

CIR_TEST(parsing_goes_on_after_an_error_with_no_echo)
{
    static const Case cases[] = {
        {"void f() {\n int a = 1$\n print(a, $b);\n}", "expected \";\""},
        {"void f() {\n int a = $;\n print(a);\n a = 1 +$;\n}", "a value"},
        {"void f() {\n print(1$;\n print(2 $3);\n}", "\")\""},
        {"void f() {\n if (1 > $) {\n  break;\n } else {\n }\n $g();\n}", "a value"},
        {"void f() {\n for (int i = 0$) { print(i); }\n $g();\n}", "\";\""},
        {"void f() {\n for (int i = $; i < 2; i++) { print(i); }\n}", "a value"},
        {"void f() {\n do { } while (1 +$);\n}", "a value"},
        {"int f() {\n return 1 $2;\n}", "\";\""},
        {"void f() {\n $else print(1);\n}", "no \"if\""},
        {"void f() {\n if (1) $int a;\n}", "{ }"},
        {"void f() ${\n if (1) {\n  print(1);\n}\nvoid g() {\n f();\n}", "not closed"},
        {"void f() ${\n print(1);\n", "end of the file"},
        {"void f() {\n    int a;\n    }\n    $print(a);\n    int b = a;\n}\nvoid g() {}",
         "inside a"},
        {"void f() {}\n$}\nvoid g() {}", "closes nothing"},
        {"void f() {\n $void g() {}\n g();\n}", "inside another"},
        {"void f(int a $int b) {\n print(a);\n}\nvoid g() { f(1, 2); $h(); }", "\",\""},
        {"int a[2] = {1, $, 2};\nint b = $c;", "a value"},
        {"$print(1);", "inside a function"},
        {"$main() { }", "start with a type"},
        {"thread $walk() { yield(); }", "such as void"},
        {"void $door::open() {}", "write `event`"},
        {"event void $open() {}", "needs a group"},
        {"$thread int a;", "only a function"},
        {"void f() { $property int a; }", "move it out"},
    };
    check_cases(cases, CIR_COUNT(cases));
}

CIR_TEST(an_unknown_name_gets_the_nearest)
{
    static const Case cases[] = {
        {"float speed;\nvoid f() { print($sped); print(sped + 1); }", "mean \"speed\""},
        {"void jump() {}\nvoid f() { $jupm($x); }", "mean \"jump\""},
        {"void f() { $pritn(1); }", "mean \"print\""},
        {"$flaot a;\nvoid f() { a = a.x + 1; }", "mean \"float\""},
        {"void f($entiy who) { who.name(); }", "mean \"entity\""},
        {"void f() { self.$set_positon(vector(0, 0, 0)); }", "mean \"set_position\""},
        {"void f() { $entiti.find(\"a\"); }", "mean \"entity\""},
        {"void f() { $raycast(); }", "or \"physics.raycast\""},
        {"event void @engine::updat() {}", "mean \"engine::update\""},
        {"void f() { { int a; } print($a); }", "unknown name"},
        {"void f() { for (int i; i < 1; i++) {} print($i); }", "unknown name"},
        {"void f() { $f; }", "is a function"},
        {"int a;\nvoid f() { $a(); }", "not a function"},
        {"const int A = $B;\nconst int B = 1;", "further on"},
        {"int g();\nvoid f() { $g(); }", "no body"},
        {"int a;\nfloat $a;\nvoid f() { a = \"\"; }", "at line 1"},
        {"void f(int a) { int $a; }", "already"},
        {"void f() {}\nvoid $f() {}", "already"},
        {"void f() { int a = $a + 1; }", "its own"},
    };
    check_cases(cases, CIR_COUNT(cases));
}

CIR_TEST(types_must_fit)
{
    static const Case cases[] = {
        {"int a = $1.5;", "(int)"},
        {"void f() { int a; a += $0.5; a = $\"x\"; }", "(int)"},
        {"string s = \"n\" $+ 1;", "(string)"},
        {"float a = 1.5 $% 2;", "two ints"},
        {"int a = \"a\" $< \"b\";", "strings have"},
        {"void f(vector v) { v $* v; 1 $/ v; v $+ 1; }", "dot or cross"},
        {"void f(vector v) { if ($v) {} v.$w; v$++; }", "neither true"},
        {"void f(vector v) { v.$length(); }", "length(value)"},
        {"void f(any a, any b) { print(a $== b, a == none, a == 1); }", "to_float()"},
        {"void f() { rotation r = self.$rotation(); }", "rotation.from(...)"},
        {"int a = $(int)\"1\";", "cannot be cast"},
        {"int a = 1 $? 2 : \"b\";", "one type"},
        {"vector v = ${1, 2, 3};", "vector(x, y, z)"},
        {"void f() { self.$name; self $== 0; }", "name()"},
        {"void f() { $1 = 2; $self = none; self.position().$x = 1; }", "cannot be changed"},
        {"const int A = 1;\nvoid f() { $A++; }", "const"},
        {"const int $A;\nint b[A];", "needs a value"},
        {"void $a;", "cannot be void"},
        {"void f() { print($f()); }", "no value"},
        {"void g(int a) {}\nvoid f() { $g(); g($1.0); $sqrt(1, 2); }", "takes 1 argument,"},
        {"void g(int &a) {}\nvoid f(float x) { g($1); g($x); }", "needs a variable"},
        {"void f() { return $1; }", "is void"},
        {"int f() { $return; }", "must return an int"},
        {"int f() { print(1); $}", "must return"},
        {"int f(int a) { if (a) return 1; @}", "gives zero"},
        {"int $f(float a);\nint f(int a) { return a; }", "does not match"},
        {"float $main() { return 0; }", "int main()"},
        {"int g() { return 1; }\nint a = $g();", "must be a constant"},
        {"void f(int a) { print(a @/ 0); a @%= 0; }", "division by zero"},
    };
    check_cases(cases, CIR_COUNT(cases));
}

CIR_TEST(arrays_and_switches_are_checked)
{
    static const Case cases[] = {
        {"void f(int n) { int a[$n]; a[0] = 1; }", "constant"},
        {"int a[$0];\nint b[$-1];\nint c[$1.5];", "above 0"},
        {"int $a[];", "needs a size"},
        {"int $a[2000000000];", "64 MiB"},
        {"string $a[2147483647][2147483647];", "64 MiB"},
        {"int a[10000000];\nint $b[10000000];", "64 MiB"},
        {"void f() { int $a[5000000]; }", "16 MiB"},
        {"int a[2][4000000] = {{1}, {$2}};", "short rows"},
        {"int a[2] = {1, 2, $3};", "too many"},
        {"int a[2][2] = {{1, 2, $3}};", "too many"},
        {"int a[2] = $1;", "{ }"},
        {"int a[2];\nvoid f(int b) { print($a, $b[0], $a[0][0], a[$0.5]); }", "a[i]"},
        {"int a[2];\nvoid f() { a[@2] = a[@-1]; }", "0 to 1"},
        {"void f() { switch ($1.5) {} }", "an int"},
        {"void f(int a) { switch (a) { case 1: $case 2 - 1: case $a: default: $default:; } }",
         "already has"},
        {"void f(int a) { switch (a) { case 1: { $case 2:; } } }", "directly"},
        {"void f(int a) { $break; switch (a) { default: $continue; } }", "no loop"},
    };
    check_cases(cases, CIR_COUNT(cases));
}

CIR_TEST(threads_events_and_classes_keep_their_rules)
{
    static const Case cases[] = {
        {"void f() { $yield(); $wait(1); }", "write `thread`"},
        {"void g() {}\nvoid f() { start $g(); }", "not marked"},
        {"thread int g() { return 1; }\nvoid f() { print($g()); }", "new thread"},
        {"thread void g(int &a) {}\nthread void f() { int a; g(a); start g($a); }", "outlive"},
        {"event $int a::b() { return 1; }", "must be void"},
        {"event void a::b(int &$c) {}", "no references"},
        {"event void a::b(int c) {}\nvoid f() { $a::b(); self.a::b($\"x\"); }", "1 argument"},
        {"void f(int a) { $a.b::c(); }", "an entity"},
        {"event void $engine::update(string s) {}", "float seconds"},
        {"void f() { @entity::find(\"a\"); }", "entity.find"},
        {"property int a[2];\nproperty const int $b = 1;", "cannot be const"},
        {"float a = 0.5 - $2147483648;", "too large"},
        {"void g(const int &a) { $a = 1; }", "is const"},
        {"void h(int &a) {}\nvoid g(const int &a) { h($a); }", "is const"},
        {"thread void g(const int &a) {}\nvoid f() { int a; g($a); g($1); }", "outlive"},
        {"int g(const int &a) { return a; }\nint b = $g(1);", "must be a constant"},
        {"event void a::b(const int &$c) {}", "no references"},
        {"hit $last;", "until its thread pauses"},
        {"$random r;", "not a type"},
        {"void f() { entity.$find(); self.$name(1); self.$find(\"a\"); }", "find(string name)"},
        {"class entity { int $name(); void $jmup(); };", "string name()"},
        {"class entity { int $health; };", "only methods"},
        {"class @door { void open(); };\nvoid f(door d) { d.$open(); }", "cannot be called"},
    };
    check_cases(cases, CIR_COUNT(cases));
}

CIR_TEST(a_passing_handle_is_not_to_be_used_after_a_pause)
{
    static const Case cases[] = {
        {"thread void f(hit h) { wait(1); @h.depth(); h.depth(); }", "stale"},
        {"thread void g() {}\nthread void f(hit h) { if (h) g(); @h.depth(); }", "stale"},
        {"thread void f(hit h) { while (1) { @h.depth(); yield(); } }", "stale"},
        {"thread void f(any a) { yield(); float x = @a; }", "stale"},
        {"thread void f(hit h, entity e) { h.depth(); wait(1); if (h) e.name(); }"},
        {"thread void f(hit h) { if (h) { wait(1); return; } h.depth(); }"},
        {"thread void f(hit h) { if (h) wait(1); else h.depth(); }"},
        {"thread void f(hit h) { switch (1) { case 0: yield(); break; case 1: h.depth(); } }"},
        {"thread void f(any a) { for (;;) { a = self.get(\"x.y\"); a.kind(); yield(); } }"},
    };
    check_cases(cases, CIR_COUNT(cases));
}

CIR_TEST(what_a_c_programmer_types_is_accepted)
{
    static const Case cases[] = {
        {""},
        {"#pragma once\nstatic int f(void);\nstatic int f(void) { return +1; };"},
        {"int a = 1, b[] = {1, 2,}, c[][2] = {1, 2, 3}; const float d = .5f, e = 1e-3;"},
        {"int start, thread_count, time, hit, world, length, property_count;\n"
         "int min(int a) { start = time.tick(); return a; }"},
        {"void f(vector v) { float length = length(v); int event = 1; (void)event; }"},
        {"void f(int, float) { for (int i = 0, j = 9; i < j; i++, j--); }"},
        {"void g(const string &text) {}\nvoid f() { g(\"a\" \"b\"); }"},
        {"void f() { entity entity = entity.find(\"a\"); entity->name(); if (entity != none) {} }"},
        {"void f() { float a = self.get(\"a.b\") * 2; if (self.get(\"a.c\")) print(a); }"},
        {"void f() { entity e = (entity)self.get(\"a.b\"); e.lua::only(1, \"a\", none); }"},
        {"thread event void a::b() { start a::b(); self->a::b(); }"},
        {"class entity { string name(); static entity find(string); }\nclass hit;"},
        {"int f(int a) { for (;;) { if (a) return 1; } }"},
        {"int f(int a) { switch (a) { case 1: return 1; default: return 2; } }"},
        {"int f(int a) { if (a) return 1; else if (a > 1) return 2; else return 3; }"},
        {"int f() { do { return 1; } while (0); }\nint main() {}"},
    };
    check_cases(cases, CIR_COUNT(cases));
}

CIR_TEST(a_classic_slip_gets_a_warning)
{
    static const Case cases[] = {
        {"void f(int x) { x @== 2; }", "to assign, write ="},
        {"void f(int x) { x @+ 1; @x; x @&& x == 1; }", "not used"},
        {"void f(int x) { for (x @== 0, x = 1; x < 3; x @+ 1) {} }", "to assign"},
        {"void f(vector v) { @normalize(v); @clamp(1, 2, 3); }", "changes nothing"},
        {"void f(int x) { if (x > 5)@; { x++; } }", "whole body"},
        {"void f(int x) { if (x) x++; else@; { x--; } }", "whole body"},
        {"void f(int x) {\n while (x)@;\n {}\n for (;;)@;\n  x++;\n}", "whole body"},
        {"void f(int x) { if (x @= 1) {} while (x @= x) {} }", "to compare"},
        {"void f(int x) { print(@\"%d\", x); print(@\"at %5.2f\", x); }", "no format"},
        {"event void door::open() { @door::opne(); @dor::open(); }", "\"door::open\"?"},
    };
    check_cases(cases, CIR_COUNT(cases));
}

CIR_TEST(what_only_looks_like_a_slip_gets_none)
{
    static const Case cases[] = {
        {"const int ON = 0;\nint g() { return 1; }\n"
         "void f(int x) { g(); ON && g(); x || g(); x ? g() : g(); (void)x; ++x, x--; }"},
        {"int normalize(vector v) { return 1; }\nvoid f(vector v) { normalize(v); }"},
        {"int g() { return 1; }\nvoid f(int x) { if ((x = 1)) {} while (x = g()) {} if (--x) {} }"},
        {"void f(int x) {\n while (x--);\n x++;\n if (x)\n  ;\n if (x); else x++;\n}"},
        {"void f(int x) { print(\"50%done\", x); print(\"% of\", x, \"%d\"); print(\"%d\"); }"},
        {"event void a::close() { a::closed(); }\nevent void a::wave1() { a::wave2(); }\n"
         "event void a::win() { a::won(); }"},
        {"event void a::block();\nevent void a::lock() { a::block(); }"},
    };
    check_cases(cases, CIR_COUNT(cases));
}

CIR_TEST(a_habit_from_elsewhere_is_named)
{
    static const Case cases[] = {
        {"void $thread c() {}", "`thread void c`"},
        {"float $property speed = 1;", "before the type"},
        {"thread void f() { wait $1; }", "wait(...)"},
        {"thread void f(float t) { $wait u; }", "wait(...)"},
        {"void f() { door$:open(); }", "door::open"},
        {"void f() { print(self$:name()); }", "self.name"},
        {"event void door$:open() {}", "door::open"},
        {"int f() { return $rand(); }", "random.integer"},
        {"float a = $M_PI;", "use PI"},
        {"float a = $log2(8);", "log(x) / log(2)"},
        {"void f() { $PI = 3; }", "cannot be changed"},
        {"void f() { print(lerp($1, vector(1, 2, 3), 0.5)); }", "needs a vector"},
    };
    check_cases(cases, CIR_COUNT(cases));
}

CIR_TEST(an_unrelated_short_name_is_not_suggested)
{
    const char *const scripts[] = {"class gun;", "void main() { dig(); }", "int sped = cost;"};
    CirTestCplus *cplus = cir_test_cplus_create();
    for (uint32_t i = 0; i < CIR_COUNT(scripts); i++) {
        cir_test_cplus_try(cplus, scripts[i]);
        assert_int_equal(cplus->diagnostics.kept_count, 1);
        assert_null(strstr(cplus->diagnostics.kept[0].message, "did you mean"));
    }
    cir_test_cplus_destroy(cplus);
}

CIR_TEST(an_error_quotes_its_line_with_a_caret)
{
    CirTestCplus *cplus = cir_test_cplus_create();
    assert_null(cir_test_cplus_try(cplus, "void f()\r\n{\r\n\tprint(\"é\", x);\r\n}\r\n"));
    assert_string_equal(cplus->diagnostics.kept[0].message, "unknown name \"x\"\n"
                                                            "    3 |  print(\"é\", x);\n"
                                                            "      |             ^");

    // Of a long line, the part with the caret is shown.
    assert_null(cir_test_cplus_try(
        cplus, cir_arena_format(&cplus->arena, "int a =%*sx%*s;", 5000, "", 5000, "")));
    const char *quote = strchr(cplus->diagnostics.kept[0].message, '\n');
    const char *caret = strchr(quote + 1, '\n');
    assert_int_equal(strchr(quote, 'x') - quote, strchr(caret, '^') - caret);
    cir_test_cplus_destroy(cplus);
}

int diagnostics_tests(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_bad_token_is_named_once),
        cmocka_unit_test(the_rest_of_c_is_named_for_what_it_is),
        cmocka_unit_test(parsing_goes_on_after_an_error_with_no_echo),
        cmocka_unit_test(an_unknown_name_gets_the_nearest),
        cmocka_unit_test(types_must_fit),
        cmocka_unit_test(arrays_and_switches_are_checked),
        cmocka_unit_test(threads_events_and_classes_keep_their_rules),
        cmocka_unit_test(a_passing_handle_is_not_to_be_used_after_a_pause),
        cmocka_unit_test(what_a_c_programmer_types_is_accepted),
        cmocka_unit_test(a_classic_slip_gets_a_warning),
        cmocka_unit_test(what_only_looks_like_a_slip_gets_none),
        cmocka_unit_test(a_habit_from_elsewhere_is_named),
        cmocka_unit_test(an_unrelated_short_name_is_not_suggested),
        cmocka_unit_test(an_error_quotes_its_line_with_a_caret),
    };
    return cmocka_run_group_tests_name("diagnostics", tests, NULL, NULL);
}
