std = "lua54"
read_globals = { "cir" }
max_line_length = 100
