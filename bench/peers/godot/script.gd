# The `script` kernels. The last argument names one.
extends Spatial

func fib(n: int) -> int:
	return n if n < 2 else fib(n - 1) + fib(n - 2)

func ackermann(m: int, n: int) -> int:
	if m == 0:
		return n + 1
	if n == 0:
		return ackermann(m - 1, 1)
	return ackermann(m - 1, ackermann(m, n - 1))

func run_fib() -> int:
	return fib(32)

func run_ackermann() -> int:
	return ackermann(3, 9)

func run_loop() -> int:
	var x := 1
	for i in 40000000:
		x = (x * 31 + i) % 1000003
	return x

func run_sieve() -> int:
	var flags := []
	flags.resize(1000001)
	var count := 0
	for _pass in 8:
		for i in range(2, 1000001):
			flags[i] = true
		for i in range(2, 1000001):
			if flags[i]:
				count += 1
				for k in range(i + i, 1000001, i):
					flags[k] = false
	return count

func run_mandelbrot() -> int:
	var total := 0
	for py in 800:
		var ci: float = py * 3.0 / 800.0 - 1.5
		for px in 800:
			var cr: float = px * 3.0 / 800.0 - 2.0
			var x := 0.0
			var y := 0.0
			for _n in 100:
				var xx := x * x
				var yy := y * y
				if xx + yy > 4.0:
					break
				y = 2.0 * x * y + ci
				x = xx - yy + cr
				total += 1
	return total

func run_nbody() -> float:
	var p := []
	var v := []
	for i in 64:
		p.append(Vector3(i % 4 - 1.5, i / 4 % 4 - 1.5, i / 16 - 1.5))
		v.append(Vector3(-0.5 * p[i].y, 0.5 * p[i].x, 0))
	for _step in 1000:
		for i in 64:
			var here: Vector3 = p[i]
			var a := Vector3.ZERO
			for there in p:
				var d: Vector3 = there - here
				var s: float = d.dot(d) + 0.25
				a += d * (0.1 / (s * sqrt(s)))
			v[i] += a * 0.001
		for i in 64:
			p[i] += v[i] * 0.001
	var sum := 0.0
	for q in p:
		sum += q.dot(q)
	return sum

func _ready() -> void:
	var kernel: String = "run_" + OS.get_cmdline_args()[-1].trim_prefix("--kernel=")
	printerr("@begin")
	var result = call(kernel)
	printerr("@end steps=1")
	printerr("@check %f" % result)
	get_tree().quit()
