"""Random expressions that mean the same in C+ and in C. twin_programs.py puts them in programs.

They keep clear of what C leaves open: no operand has an effect that another could see, no divisor
is 0 or -1, and no shift or cast is out of range. They have no more brackets than they need, so
precedence is tested too.
"""

from dataclasses import dataclass

CHOICE, UNARY, PRIMARY = 0, 11, 12
LEVELS = ["||", "&&", "|", "^", "&", "== !=", "< <= > >=", "<< >>", "+ -", "* / %"]
PRECEDENCE = {sign: level + 1 for level, signs in enumerate(LEVELS) for sign in signs.split()}
COMPARISONS = "== != < <= > >=".split()
EDGES = [0, 1, 2, 7, 31, 255, 256, 32767, 65536, 1000003, 16777217, 2147483647]


@dataclass
class Variable:
    name: str
    type: str
    shape: tuple = ()
    is_writable: bool = True


@dataclass
class Function:
    name: str
    result: str
    parameters: list  # Types, some of which end in "&".
    is_pure: bool
    is_thread: bool
    cost: int = 1  # Roughly the statements that a call runs.


@dataclass
class Text:
    text: str
    precedence: int = PRIMARY

    def within(self, precedence):
        return self.text if self.precedence >= precedence else f"({self.text})"


def binary(left, sign, right):
    level = PRECEDENCE[sign]
    return Text(f"{left.within(level)} {sign} {right.within(level + 1)}", level)


def unary(sign, operand):
    return Text(sign + operand.within(PRIMARY), UNARY)


def call(name, *arguments):
    return Text(f"{name}({', '.join(argument.text for argument in arguments)})")


class Expressions:
    def __init__(self, random, types):
        self.random = random
        self.types = types
        self.variables = []
        self.functions = []
        self.current = None
        self.repeats = 1  # How often the statement being written may run in one call.

    def make(self, type, depth=3):
        makers = [lambda: self.literal(type), lambda: self.read(type, depth)]
        weights = [1, 4]
        if depth > 0:
            makers += [
                lambda: getattr(self, f"{type}_operation")(depth - 1),
                lambda: self.choice(type, depth - 1),
                lambda: self.pure_call(type, depth - 1),
            ]
            weights += [12, 1, 2]
        return self.random.choices(makers, weights)[0]() or self.literal(type)

    def literal(self, type):
        random = self.random
        if type == "vector":
            return call("vector", *(self.literal("float") for _ in range(3)))
        if type == "int":
            value = random.choice(EDGES) if random.random() < 0.3 else random.randrange(20)
            text = Text(hex(value) if random.random() < 0.1 else str(value))
        else:
            digits = f"{random.uniform(0, 9):.{random.randint(1, 7)}f}"
            text = Text(digits + random.choice(["", "", "", "f", "e3", "e-2"]))
        return unary("-", text) if random.random() < 0.2 else text

    def number(self, depth):
        return self.make(self.random.choice(["int", "float"]), depth)

    def index(self, size, depth):
        if depth <= 0 or self.random.random() < 0.3:
            return str(self.random.randrange(size))
        positive = binary(self.make("int", depth - 1), "&", Text("1023"))
        return binary(positive, "%", Text(str(size))).text

    def place(self, variable, depth):
        indices = "".join(f"[{self.index(size, depth)}]" for size in variable.shape)
        return Text(variable.name + indices)

    def read(self, type, depth):
        known = [variable for variable in self.variables if variable.type == type]
        return self.place(self.random.choice(known), depth) if known else None

    def choice(self, type, depth):
        condition = self.condition(depth).within(CHOICE + 1)
        yes, no = self.make(type, depth), self.make(type, depth)
        return Text(f"{condition} ? {yes.text} : {no.text}", CHOICE)

    def condition(self, depth=2):
        kind = self.random.randrange(8 if depth > 0 else 5)
        if kind == 0:
            return self.make("int", depth)
        if kind == 5:
            return unary("!", self.condition(depth - 1))
        if kind > 5:
            sign = self.random.choice(["&&", "||"])
            return binary(self.condition(depth - 1), sign, self.condition(depth - 1))
        return binary(self.number(depth), self.random.choice(COMPARISONS), self.number(depth))

    def right_of(self, sign, depth):
        """An int that is safe after the operator."""
        is_constant = self.random.random() < 0.5
        if sign in ("/", "%") and is_constant:
            divisor = Text(str(self.random.choice(EDGES[2:] + [3, 4, 10, 1024])))
            return unary("-", divisor) if self.random.random() < 0.2 else divisor
        if sign in ("/", "%"):
            return call("divisor", self.make("int", depth))
        if sign in ("<<", ">>") and is_constant:
            return Text(str(self.random.randrange(32)))
        if sign in ("<<", ">>"):
            return binary(self.make("int", depth), "&", Text("31"))
        return self.make("int", depth)

    def int_operation(self, depth):
        kind = self.random.randrange(10)
        if kind == 0:
            return unary(self.random.choice("-~!"), self.make("int", depth))
        if kind == 1:
            return self.condition(depth)
        if kind == 2:
            return unary("(int)", call("bounded", self.make("float", depth)))
        if kind == 3:
            name = self.random.choice(["min", "max", "abs"])
            return call(name, *(self.make("int", depth) for _ in range(1 if name == "abs" else 2)))
        sign = self.random.choice("+ + - - * * / % & | ^ << >>".split())
        return binary(self.make("int", depth), sign, self.right_of(sign, depth))

    def float_operation(self, depth):
        kind = self.random.randrange(12 if "vector" in self.types else 9)
        if kind == 0:
            return unary("-", self.make("float", depth))
        if kind == 1:
            return unary("(float)", self.make("int", depth))
        if kind == 2:
            return call("sqrt", call("abs", self.make("float", depth)))
        if kind == 3:
            return call("floor", self.make("float", depth))
        if kind == 9:
            return call("dot", self.make("vector", depth), self.make("vector", depth))
        if kind > 9:
            return Text(f"{self.make('vector', depth).within(PRIMARY)}.{self.random.choice('xyz')}")
        operands = [self.make("float", depth), self.number(depth)]
        self.random.shuffle(operands)
        return binary(operands[0], self.random.choice("++--**/"), operands[1])

    def vector_operation(self, depth):
        kind = self.random.randrange(7)
        if kind == 0:
            return call("vector", *(self.number(depth) for _ in range(3)))
        left = self.make("vector", depth)
        if kind == 1:
            return unary("-", left)
        if kind == 2:
            return call("cross", left, self.make("vector", depth))
        if kind == 3:
            return binary(self.number(depth), "*", left)
        if kind == 4:
            return binary(left, self.random.choice("*/"), self.number(depth))
        return binary(left, self.random.choice("+-"), self.make("vector", depth))

    def pick_function(self, is_wanted):
        """One that may be called here and keeps the program quick, or None."""
        known = [
            function
            for function in self.functions
            if is_wanted(function)
            and (self.current.is_thread or not function.is_thread)
            and self.current.cost + function.cost * self.repeats < 600
        ]
        if not known:
            return None
        function = self.random.choice(known)
        self.current.cost += function.cost * self.repeats
        return function

    def pure_call(self, type, depth):
        function = self.pick_function(lambda known: known.is_pure and known.result == type)
        if function is None:
            return None
        return call(function.name, *(self.make(wanted, depth) for wanted in function.parameters))
