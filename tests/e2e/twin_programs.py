"""Random programs whose one text is both C+ and C, and prints the same as either.

A single thread's pauses change nothing that it prints, so to C `thread` and `yield()` are empty. A
*wide* program also has vectors and references, so its twin is C++.
"""

from contextlib import contextmanager
from random import Random

from twin_expressions import Expressions, Function, Text, Variable, call

# `%g` has six digits, so `show` prints a float's whole significand and its exponent.
HELPERS = """
int divisor(int x) { return x == 0 || x == -1 ? 5 : x; }
float bounded(float x) { return x > -1e9 && x < 1e9 ? x : 0.5; }

void show(float x)
{
    if (!(x - x == 0) || x == 0) {
        print(x > 0, x < 0, x == x);
        return;
    }
    float scaled = x;
    int exponent = 0;
    for (; abs(scaled) < 8388608.0; exponent--) scaled *= 2;
    for (; abs(scaled) >= 16777216.0; exponent++) scaled /= 2;
    print(x, (int)scaled, exponent);
}
"""


class Program(Expressions):
    def __init__(self, seed, is_wide):
        super().__init__(Random(seed), ["int", "int", "float"] + ["vector"] * is_wide)
        self.is_wide = is_wide
        self.prefix = f"seed{seed}"
        self.lines = []
        self.depth = 0
        self.name_count = 0
        self.exits = []  # `break` and `continue`, where they are allowed.

    def write(self, line):
        self.lines.append("    " * self.depth + line)

    def new_name(self, stem):
        self.name_count += 1
        return f"{stem}{self.name_count}"

    @contextmanager
    def block(self, head, tail="}", exits=(), repeats=1):
        before = self.variables, self.exits, self.repeats
        self.variables, self.exits = list(self.variables), self.exits + list(exits)
        self.repeats *= repeats
        self.write(f"{head} {{".strip())
        self.depth += 1
        yield
        self.depth -= 1
        self.write(tail)
        self.variables, self.exits, self.repeats = before

    def literals(self, type, shape):
        """A list that may stop short, as C allows."""
        if not shape:
            return self.literal(type).text
        count = self.random.randint(1, shape[0])
        return "{" + ", ".join(self.literals(type, shape[1:]) for _ in range(count)) + "}"

    def declare(self, name, is_global=False):
        random = self.random
        type = random.choice(self.types)
        shape = tuple(random.randint(1, 5) for _ in range(random.choice([0, 0, 0, 0, 1, 1, 2])))
        is_constant = random.random() < 0.1
        value = self.literals(type, shape) if shape or is_global else self.make(type).text
        is_bare = is_global and not is_constant and random.random() < 0.3

        sizes = "".join(f"[{size}]" for size in shape)
        self.write(f"{'const ' * is_constant}{type} {name}{sizes}{f' = {value}' * (not is_bare)};")
        self.variables.append(Variable(name, type, shape, not is_constant))

    def target(self, type=None):
        known = [v for v in self.variables if v.is_writable and type in (None, v.type)]
        return self.random.choice(known) if known else None

    def show(self, type, value):
        if type == "vector":
            self.write(f"show(dot({value}, vector(1, 3, 7)));")
        else:
            self.write(f"{'print' if type == 'int' else 'show'}({value});")

    def declaration(self):
        self.declare(self.new_name("local"))

    def hiding(self):
        """An inner variable with an outer one's name. C would read itself in its initialiser."""
        if hidden := self.target():
            with self.block(""):
                self.variables.remove(hidden)
                self.declare(hidden.name)
                self.statements(2)

    def assignment(self):
        variable = self.target()
        if variable is None:
            return
        place, type = self.place(variable, 2).text, variable.type
        if type == "vector" and self.random.random() < 0.4:
            place, type = f"{place}.{self.random.choice('xyz')}", "float"

        signs = "+ - * / % & | ^ << >>" if type == "int" else "+ - * /"
        sign = self.random.choice(["", "", ""] + signs.split())
        if type == "int":
            value = self.right_of(sign, 3)
        elif type == "float" or sign in ("*", "/"):
            value = self.number(3)
        else:
            value = self.make("vector")
        self.write(f"{place} {sign}= {value.text};")
        if not self.current.is_pure and self.random.random() < 0.5:
            self.show(type, place)

    def effects_in_order(self):
        """Effects inside an expression, in the places where C orders them."""
        first, second = self.new_name("step"), self.new_name("step")
        start = self.make("int", 1).text
        changes = ["{}++", "++{}", "{}--", "--{}", "({} += 3)", "({} = {} & 1)", "({} *= 2)"]
        one, two, three = (self.random.choice(changes).replace("{}", first) for _ in range(3))
        joined = self.random.choice(
            [
                f"{one} && {two} || {three}",
                f"{one} > 2 ? {two} : {three}",
                f"({self.condition().text}) && {one}",
                f"{one} * {self.make('int', 2).within(12)}",
            ]
        )
        self.write(f"int {first} = {start}, {second} = {joined};")
        self.variables += [Variable(first, "int"), Variable(second, "int")]

    def output(self):
        if not self.current.is_pure:
            type = self.random.choice(self.types)
            self.show(type, self.make(type).text)

    def pause(self):
        if self.current.is_thread:
            self.write(self.random.choice(["yield();", "yield();", "wait(0.03);"]))

    def argument(self, type):
        if not type.endswith("&"):
            return self.make(type, 2)
        variable = self.target(type[:-1])
        return variable and self.place(variable, 1)

    def impure_call(self):
        function = None if self.current.is_pure else self.pick_function(lambda f: not f.is_pure)
        if function:
            self.call_and_keep(function)

    def call_and_keep(self, function):
        arguments = [self.argument(type) for type in function.parameters]
        if None in arguments:
            return
        text = call(function.name, *arguments).text
        if function.result == "void":
            self.write(f"{text};")
        else:
            self.variables.append(Variable(self.new_name("result"), function.result))
            self.write(f"{function.result} {self.variables[-1].name} = {text};")

    def leaving(self):
        result = self.current.result
        value = "" if result == "void" else " " + self.make(result).text
        way = self.random.choice(self.exits * 3 + [f"return{value}"])
        if self.exits or self.current.name != self.prefix:
            self.write(f"if ({self.condition().text}) {way};")

    def branch(self):
        for head in ["if", "else if", "else if"][: self.random.choice([1, 1, 1, 2, 3])]:
            with self.block(f"{head} ({self.condition().text})"):
                self.statements(2)
        if self.random.random() < 0.5:
            with self.block("else"):
                self.statements(2)

    def loop(self):
        counter, count = self.new_name("turn"), self.random.randint(1, 4)
        head, tail, start = self.random.choice(
            [
                (f"for (int {counter} = 0; {counter} < {count}; {counter}++)", "}", None),
                (f"for (int {counter} = {2 * count}; {counter} >= 1; {counter} -= 2)", "}", None),
                (f"while ({counter}-- > 0 && ({self.condition(1).text}))", "}", count),
                ("do", f"}} while (++{counter} != {count});", 0),
            ]
        )
        if start is not None:
            self.write(f"int {counter} = {start};")
        with self.block(head, tail, ["break", "continue"], count):
            self.variables.append(Variable(counter, "int", is_writable=False))
            self.statements(3)

    def switch(self):
        spread = self.random.choice([1, 1, 1000])
        values = self.random.sample(range(-3, 9), self.random.randint(1, 8))
        labels = [f"case {value * spread}:" for value in values]
        if self.random.random() < 0.7:
            labels.insert(self.random.randrange(len(labels) + 1), "default:")

        head = f"switch ({self.make('int', 2).within(12)} % 9 * {spread})"
        with self.block(head, exits=["break"]):
            for label in labels:
                with self.block(label):
                    self.statements(1)
                if self.random.random() < 0.6:
                    self.write("break;")

    def statements(self, most):
        kinds = [self.assignment] * 6 + [self.declaration, self.output, self.impure_call] * 3
        kinds += [self.effects_in_order, self.pause, self.pause, self.leaving]
        if self.depth < 4:
            kinds += [self.branch, self.branch, self.loop, self.loop, self.switch, self.hiding]
        for _ in range(self.random.randint((most + 1) // 2, most)):
            self.current.cost += self.repeats
            self.random.choice(kinds)()

    def show_all(self, variables):
        for variable in variables:
            self.show(variable.type, self.place(variable, 0).text)

    def define(self, function, statement_count):
        self.current = function
        everything = self.variables
        if function.is_pure:
            self.variables = [Variable(v.name, v.type, v.shape, False) for v in everything]

        names = [self.new_name("given") for _ in function.parameters]
        listed = ", ".join(f"{type} {name}" for type, name in zip(function.parameters, names))
        head = f"{'thread ' * function.is_thread}{function.result} {function.name}({listed})"
        with self.block(head):
            for name, type in zip(names, function.parameters):
                self.variables.append(Variable(name, type.strip("&")))
            self.statements(statement_count)
            if function.name == self.prefix:
                for other in self.functions * 2:
                    self.call_and_keep(other)
                self.show_all(self.variables)
            elif not function.is_pure:
                self.show_all(self.variables[len(everything):])
            if function.result != "void":
                self.write(f"return {self.make(function.result).text};")
        self.variables = everything
        self.functions.append(function)

    def define_recursion(self):
        """A function that calls itself, first or last, and one that keeps its depth small."""
        type = self.random.choice(self.types)
        name = self.new_name(f"{self.prefix}_recur")
        self.current = Function(name, type, [], is_pure=True, is_thread=False, cost=40)
        with self.block(f"{type} {name}(int depth, {type} sum)"):
            self.variables += [Variable("depth", "int"), Variable("sum", type)]
            inner = call(name, Text("depth - 1"), self.make(type, 2)).text
            self.write(f"if (depth <= 0) return {self.make(type, 2).text};")
            shape = self.random.choice(["{}", "{} + sum", f"{name}(depth - 2, {{}})"])
            self.write(f"return {shape.format(inner)};")
        self.write(f"{type} {name}_from(int x, {type} y) {{ return {name}(x & 3, y); }}")
        self.functions.append(Function(f"{name}_from", type, ["int", type], True, False, 40))

    def text(self):
        random = self.random
        for _ in range(random.randint(3, 6)):
            self.declare(self.new_name(f"{self.prefix}_global"), is_global=True)
        self.define_recursion()

        for index in range(5):
            is_pure = index < 2
            signs = ["", "&"] if self.is_wide and not is_pure else [""]
            parameters = [
                random.choice(self.types) + random.choice(signs)
                for _ in range(random.randint(0, 4))
            ]
            result = random.choice(self.types + ["void"] * (not is_pure))
            name = self.new_name(f"{self.prefix}_function")
            self.define(Function(name, result, parameters, is_pure, random.random() < 0.4), 5)
        self.define(Function(self.prefix, "void", [], is_pure=False, is_thread=True), 12)
        return "\n".join(self.lines) + "\n"


def programs(seeds, is_wide=False):
    """One file that runs each seed's program in turn, after printing its seed."""
    calls = "".join(f'    print("seed", {seed});\n    seed{seed}();\n' for seed in seeds)
    texts = "".join(Program(seed, is_wide).text() for seed in seeds)
    return f"{HELPERS}\n{texts}\nthread int main()\n{{\n{calls}    return 0;\n}}\n"
