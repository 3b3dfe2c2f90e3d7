std = "lua54"
read_globals = { "cir" }
max_line_length = 100

-- What `cirrate test` adds.
files["**/tests/**/*.lua"] = { read_globals = { "test" }, globals = { "state" } }
