// What a new file of each kind starts as. Each compiles as it is.

export interface Template {
    title: string;
    ending: string;
    text: string;
}

const LEVEL = `entities = [
    { name = "camera" position = [0 3 8] rotation = [-15 0 0] camera = {} }
    { name = "sun" rotation = [-50 30 0] light = { shadows = true } sky = {} }
    { name = "floor" position = [0 -0.5 0] scale = [20 1 20] collider = {}
      mesh = { model = "core/models/cube" } }
]
`;

const EFFECT = `systems = {
    sparks = {
        capacity = 200
        life = [0.6 1.2]
        size = [0.05 0.1]
        controllers = [
            { type = "rate" per_second = 60 }
            { type = "velocity" direction = [0 1 0] spread = 25 speed = [1 3] }
        ]
        look = { type = "billboard" }
    }
}
`;

const MENU = `<menu>
  <panel class="window" anchor="center">
    <button text="Close" on_click="close"/>
  </panel>
</menu>
`;

export const templates: readonly Template[] = [
    { title: "Level", ending: ".level", text: LEVEL },
    { title: "Unit", ending: ".unit", text: 'mesh = { model = "core/models/cube" }\n' },
    { title: "Material", ending: ".material", text: "base_color = [0.8 0.8 0.8 1]\n" },
    { title: "Effect", ending: ".effect", text: EFFECT },
    { title: "Shading environment", ending: ".shading_environment", text: "" },
    { title: "Physics material", ending: ".physics_material", text: "friction = 0.5\n" },
    { title: "Menu", ending: ".menu", text: MENU },
    { title: "Lua module", ending: ".lua", text: "local module = {}\n\nreturn module\n" },
    { title: "Data", ending: ".sjson", text: "" },
];
