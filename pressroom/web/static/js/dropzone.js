// Choosing or dropping files, folders included.

import { el } from "./dom.js";

// A file that misses the zone would otherwise replace the page, and the brief with it.
for (const name of ["dragover", "drop"]) {
  addEventListener(name, (event) => event.dataTransfer.types.includes("Files") && event.preventDefault());
}

/** `take` gets each choice as a list of [name, file]. */
export function dropzone(label, about, take) {
  const input = el("input.unseen", { type: "file", multiple: true });
  const zone = el("label.dropzone", input, el("strong", label), el("small", about));
  input.onchange = async () => {
    await take([...input.files].map((file) => [file.name, file]));
    input.value = "";
  };
  zone.ondragover = () => zone.classList.add("over");
  zone.ondragleave = () => zone.classList.remove("over");
  zone.ondrop = async (event) => {
    zone.classList.remove("over");
    const entries = [...event.dataTransfer.items].map((item) => item.webkitGetAsEntry()).filter(Boolean);
    take(await Array.fromAsync(walk(entries, entries.length > 1 ? "" : null)));
  };
  return zone;
}

/** A folder dropped alone (`above` is null) lends its files no name, as on the command line. */
async function* walk(entries, above) {
  for (const entry of entries) {
    if (/^(\.|~\$|thumbs\.db$|desktop\.ini$|node_modules$)/i.test(entry.name)) continue;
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
