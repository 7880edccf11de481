// Sources and photos, chosen or dropped, folders included.

import { button } from "./controls.js";
import { el, fill } from "./dom.js";
import { count, t } from "./language.js";

// A file that misses the zone would otherwise replace the page, and the brief with it.
for (const name of ["dragover", "drop"]) {
  addEventListener(name, (event) => event.dataTransfer.types.includes("Files") && event.preventDefault());
}

/** Fills `files` by name. `taken` may claim a file for something else. */
export function dropzone(files, taken) {
  const list = el("ul.files");
  const input = el("input.unseen", { type: "file", multiple: true });
  const zone = el(
    "label.dropzone",
    input,
    el("strong", t("Drop sources and photos here, or choose files")),
    el("small", t("PDF, Word, PowerPoint, Excel, CSV, JSON, HTML, Markdown, text and images")),
  );

  function draw() {
    fill(
      list,
      [...files].map(([name, file]) => {
        const remove = () => {
          files.delete(name);
          draw();
          input.focus();
        };
        const size = el("small", `${count(Math.ceil(file.size / 1024))} KB`);
        return el("li", el("span", name), size, button("×", remove, "quiet", { "aria-label": t("Remove {0}", name) }));
      }),
    );
  }

  async function add(found) {
    for await (const [name, file] of found) if (!(await taken(name, file))) files.set(name, file);
    draw();
  }

  input.onchange = async () => {
    await add([...input.files].map((file) => [file.name, file]));
    input.value = "";
  };
  zone.ondragover = () => zone.classList.add("over");
  zone.ondragleave = () => zone.classList.remove("over");
  zone.ondrop = (event) => {
    zone.classList.remove("over");
    const entries = [...event.dataTransfer.items].map((item) => item.webkitGetAsEntry()).filter(Boolean);
    add(walk(entries, entries.length > 1 ? "" : null));
  };
  draw();
  return el("div", zone, list);
}

/** A folder dropped alone (`above` is null) lends its files no name, as on the command line. */
async function* walk(entries, above) {
  for (const entry of entries) {
    if (/^(\.|~\$|thumbs\.db$|desktop\.ini$)/i.test(entry.name)) continue;
    if (entry.isFile) {
      yield [(above ?? "") + entry.name, await new Promise((...settle) => entry.file(...settle))];
      continue;
    }
    const reader = entry.createReader();
    for (let batch; (batch = await new Promise((...settle) => reader.readEntries(...settle))).length;) {
      yield* walk(batch, above === null ? "" : `${above}${entry.name}/`);
    }
  }
}
