// The localiser, and the reading and editing of catalogues beneath it.

import assert from "node:assert/strict";
import { test } from "node:test";
import { withTools } from "./harness.js";
import { importSources } from "./modules.js";

const { readCatalogue, removeTranslation, setTranslation } = await importSources(
    "pages/localiser/catalogue",
);
const { examplesOf, formOf, pluralFormsOf } = await importSources("pages/localiser/plurals");

const POLISH = `# Written with care.
msgid ""
msgstr ""
"Content-Type: text/plain; charset=UTF-8\\n"
"Plural-Forms: ${pluralFormsOf("pl")}\\n"

# Keep it short.
#, fuzzy, lua-format
#| msgid "Exit"
msgid "Quit"
msgstr ""
"Wy"
"jdź"

#, fuzzy
#~ msgid "Older"
#~ msgstr "Starsze"

msgctxt "door"
msgid "Old"
msgstr "Stare \\"drzwi\\"\\n"
`;

const phrase = (text, more) => ({ text, notes: [], places: [], flags: [], ...more });

test("a catalogue is read with its contexts, flags, escapes and long lines", () => {
    const entries = [...readCatalogue(POLISH).values()].slice(1);
    assert.deepEqual(
        entries.map(({ context, text, flags, forms }) => [context, text, flags, forms[0].value]),
        [
            [undefined, "Quit", ["fuzzy", "lua-format"], "Wyjdź"],
            ["door", "Old", [], 'Stare "drzwi"\n'],
        ],
    );
});

test("an edit changes only its own lines, and any text comes back as it was typed", () => {
    const old = phrase("Old", { context: "door" });
    assert.equal(setTranslation(POLISH, old, ["Inne"]), POLISH.replace(/"Stare.*/, '"Inne"'));
    assert.equal(removeTranslation(POLISH, old), POLISH.slice(0, POLISH.indexOf("\nmsgctxt")));

    const latin = POLISH.replace("UTF-8", "ISO-8859-2");
    assert.equal(setTranslation(latin, old, ["Ż"]), setTranslation(POLISH, old, ["Ż"]));

    const typed = ['a\\n"b"\n\tc\\', "", "😀 \u2028"];
    for (const plural of [phrase("New", { plural: "News" }), phrase("Quit", { plural: "Quits" })]) {
        const entry = readCatalogue(setTranslation(POLISH, plural, typed)).get(plural.text);
        assert.deepEqual(
            [entry.plural, entry.forms.map(({ value }) => value)],
            [plural.plural, typed],
        );
    }
});

test("each language's plural rule parts whole numbers as Unicode's data does", () => {
    const codes =
        "ar be bn cs cy de en fa fr ga hi hr is ja ko lt lv pl pt_BR ro ru sk sl sr uk zh_CN";
    for (const code of codes.split(" ")) {
        const unicode = new Intl.PluralRules(code.replace("_", "-"));
        const rule = /plural=(.*);/.exec(pluralFormsOf(code))[1];
        const pairs = Array.from(
            { length: 1000 },
            (_, n) => `${formOf(rule, n)} ${unicode.select(n)}`,
        );
        const categories = new Set(pairs.map((pair) => pair.split(" ")[1]));

        const formCount = examplesOf(pluralFormsOf(code)).length;
        assert.deepEqual([new Set(pairs).size, categories.size], [formCount, formCount], code);
    }
});

// The game's picture is red while "Play" has no translation, and green once it has the right one.
const files = {
    "project.sjson": 'script = "main.lua"\nrender_config = "core/pipelines/unlit.render_config"\n',
    "locale/pl.po": POLISH,
    "main.lua": `return { draw = function()
    local color = cir.locale.text("Play") == "Graj" and { 0, 1, 0, 1 } or { 1, 0, 0, 1 }
    cir.canvas.rectangle({ 0, 0 }, { 4000, 4000 }, color)
    cir.locale.text("Quit")
    cir.locale.plural("{count} gem", "{count} gems", 2)
    cir.locale.text("Hi, {name}", { name = "Ada" })
end }`,
};

withTools("The localiser", { files }, async (tools) => {
    const { page } = tools;
    const row = (name) => page.getByRole("row", { name });
    const polish = page.getByRole("group", { name: "Polski" });

    await tools.step("shows what is missing, and a game shows what is typed", async () => {
        await tools.open("localiser");
        await row("Quit To review Wyjdź").waitFor();
        await row("Play Missing").dblclick();

        await tools.callHub("engines.start", { kind: "game", flags: ["--size", "64x64"] });
        await tools.untilColor([0.5, 0.5], ([red, green]) => red > 200 && green < 50);
        await page.keyboard.type("Graj");
        await tools.untilColor([0.5, 0.5], ([red, green]) => red < 50 && green > 200);
        await page.keyboard.press("F8");
    });

    await tools.step("goes from one thing to do to the next", async () => {
        await page.keyboard.press("Control+Enter");
        await polish.getByRole("button", { name: "Accept" }).click();
        await page.keyboard.press("Control+Enter");
        await polish.getByText("2, 3, 4, 22…").waitFor();
        await page.keyboard.insertText("klejnot");
        await polish.getByLabel("2, 3, 4, 22…").fill("{count} klejnoty");
        await polish.getByLabel("0, 5, 6, 7…").fill("{count} klejnotów");
    });

    await tools.step("shows a wrong argument at its field, and does not save it", async () => {
        await row("Hi, {name}").click();
        await polish.getByRole("textbox").fill("Cześć, {imie}");
        await polish.getByRole("alert").waitFor();
        await page.keyboard.press("Control+s");
        await page.getByText("was not saved").waitFor();
        assert.equal(tools.read("locale/pl.po"), POLISH);
    });

    await tools.step("saves only what has changed", async () => {
        await polish.getByRole("textbox").fill("Cześć, {name}");
        await page.getByText("Complete").waitFor();
        await page.keyboard.press("Control+s");

        const text = await tools.untilFile("locale/pl.po", /Cześć/);
        assert(text.startsWith(POLISH.replace('fuzzy, lua-format\n#| msgid "Exit"', "lua-format")));
        assert.match(text, /#: main.lua:2\n(#,.*\n)?msgid "Play"\nmsgstr "Graj"\n/);
        assert.match(
            text,
            /\[0] "klejnot"\n.*\[1] "{count} klejnoty"\n.*\[2] "{count} klejnotów"\n/,
        );
    });

    await tools.step("lists what is no longer used, and adds a language", async () => {
        await page.getByLabel("Which phrases").selectOption("No longer used");
        await row("Old door").waitFor();
        assert.equal(await page.getByRole("row").count(), 2);

        await tools.button("Add a language").click();
        await page.keyboard.type("ar\n");
        await tools.untilFile("locale/ar.po", /nplurals=6/);
        await page.getByRole("button", { name: "(ar) 4 to do" }).waitFor();
    });
});
