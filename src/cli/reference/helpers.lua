-- luacheck: globals cir

---A vector cannot be changed. Its numbers are 32-bit floats.
---@class cir.Vector
---@field x number
---@field y number
---@field z number
---@field w number
---@field length fun(self: cir.Vector): number
---@field normalized fun(self: cir.Vector): cir.Vector
---@field distance fun(self: cir.Vector, other: cir.VectorLike): number
---@field dot fun(self: cir.Vector, other: cir.VectorLike): number
---@field cross fun(self: cir.Vector, other: cir.VectorLike): cir.Vector
---@field lerp fun(self: cir.Vector, other: cir.VectorLike, fraction: number): cir.Vector
---@field unpack fun(self: cir.Vector): number, number, number, number
---@operator add(cir.VectorLike|number): cir.Vector
---@operator sub(cir.VectorLike|number): cir.Vector
---@operator mul(cir.VectorLike|number): cir.Vector
---@operator div(cir.VectorLike|number): cir.Vector
---@operator unm: cir.Vector
---@operator concat(string): string

---@alias cir.VectorLike cir.Vector|number[]|{ x: number, y: number, z: number?, w: number? }

---@class cir.Rotation
---@field x number
---@field y number
---@field z number
---@field w number
---@operator mul(cir.Rotation): cir.Rotation
---@operator mul(cir.VectorLike): cir.Vector

---@type fun(x: number|cir.VectorLike?, y: number?): cir.Vector
cir.vec2 = nil

---@type fun(x: number|cir.VectorLike?, y: number?, z: number?): cir.Vector
cir.vec3 = nil

---@type fun(x: number|cir.VectorLike?, y: number?, z: number?, w: number?): cir.Vector
cir.vec4 = nil

---A timer, a tween, a sequence or a listener.
---@class cir.Task
---@field remaining number? Seconds until a timer fires.
---@field cancel fun(self: cir.Task)
---@field is_running fun(self: cir.Task): boolean

---@alias cir.Curve "quad"|"cubic"|"sine"|"expo"|"circle"|"back"|"elastic"|"bounce"

---@class cir.Tween
---@field to table<string, any> The goals: `position`, `light.intensity`, or a table's own keys.
---@field seconds number
---@field target cir.entity|table? Default: the owner's entity, or else the owner.
---@field easing string? `linear`, or `in_`, `out_` or `in_out_` and a cir.Curve.
---@field done string? A method to call at the end.

---@alias cir.Step string|number|any[]|cir.Tween|{ event: string, source: any }

---What every class inherits. A `method` is a name, since a function cannot be saved.
---@class cir.Object
---@field entity cir.entity The entity of a `script` component's object.
---@field properties table<string, any> The defaults of what levels and overrides may set.
---@field super any The class that this one inherits from.
---@field new fun(class: any, ...): any Makes an object, and calls its `init`.
---@field is fun(self: cir.Object, class: cir.Object): boolean
---@field after fun(self: cir.Object, seconds: number, method: string, ...): cir.Task
---@field every fun(self: cir.Object, seconds: number, method: string, ...): cir.Task
---@field tween fun(self: cir.Object, tween: cir.Tween): cir.Task
---@field sequence fun(self: cir.Object, steps: cir.Step[], options: { loop: boolean }?): cir.Task
---@field listen fun(self: cir.Object, event: string, method: string, source: any): cir.Task
---@field emit fun(self: cir.Object, event: string, ...)
---@field cancel fun(self: cir.Object, method: string?) With no name, ends all of its tasks.
---@field [string] any
---@overload fun(...): any

---Defines a class, at the top level of a file. Saves know it by its name.
---@type fun(name: string, parent: cir.Object?): cir.Object
cir.class = nil

---For `migrate`: gives each saved object of the class that had this name another class.
---@type fun(name: string, class: cir.Object)
cir.replace_class = nil

---The default of a property that is an entity.
---@type cir.entity
cir.NO_ENTITY = nil

---Gives `state`, for code that is not handed it.
---@type fun(): table
cir.state = nil

---Gives an SJSON file as a table that cannot be changed.
---@type fun(path: string): table
cir.data = nil

---As cir.entity.spawn, and runs the `init` of its scripts before it returns.
---@type fun(unit: string?, overrides: cir.Overrides?, parent: cir.entity?): cir.entity
cir.spawn = nil

---Calls a function of the game's script once, with `state` and these arguments.
---@type fun(seconds: number, name: string, ...): cir.Task
cir.after = nil

---Calls a function of the game's script again and again.
---@type fun(seconds: number, name: string, ...): cir.Task
cir.every = nil

---@type fun(tween: cir.Tween): cir.Task
cir.tween = nil

---@type fun(steps: cir.Step[], options: { loop: boolean }?): cir.Task
cir.sequence = nil

---@type fun(event: string, name: string, source: any): cir.Task
cir.listen = nil

---@type fun(event: string, ...)
cir.emit = nil

---Calls an event such as `door::open` on every script, in C+ or Lua.
---@type fun(event: string, ...)
cir.send = nil

---Ends the tasks of the game's script: all, or those that call this function.
---@type fun(name: string?)
cir.cancel = nil

---@class cir.entity
---@field script fun(self: cir.entity): any The object of its `script` component, or nil.
---@field emit fun(self: cir.entity, event: string, ...) Sends an event from it.
---@field send fun(self: cir.entity, event: string, ...) Calls an event such as `door::open` on it.

---@type fun(entity: cir.entity): any
cir.entity.script = nil

---@type fun(entity: cir.entity, event: string, ...)
cir.entity.emit = nil

---@type fun(entity: cir.entity, event: string, ...)
cir.entity.send = nil
