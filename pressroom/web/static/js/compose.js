// The form for a new brief.

import { call } from "./api.js";
import { choice, field, form, tick } from "./controls.js";
import { el } from "./dom.js";
import { dropzone } from "./dropzone.js";
import { t } from "./language.js";
import { session } from "./session.js";

const blank = () => ({ brief: "", language: "", words: "", hold: "", files: new Map() });
let draft = blank(); // outlives the screen, so that a look at another job or language loses nothing

export function composer() {
  const example = t("Write a short report on how diesel use has fallen, and chart it by year.");
  const controls = {
    brief: el("textarea", { rows: 8, required: true, placeholder: example, value: draft.brief }),
    language: choice(
      [
        ["", t("From the brief")],
        ["en", "English"],
        ["zh-TW", "繁體中文"],
      ],
      draft.language,
    ),
    words: el("input", { type: "number", min: 1, placeholder: t("From the brief"), value: draft.words }),
  };
  for (const [name, control] of Object.entries(controls)) control.oninput = () => (draft[name] = control.value);
  const hold = el("input", {
    type: "checkbox",
    checked: !!draft.hold,
    onchange: () => (draft.hold = hold.checked ? "true" : ""),
  });

  // A file named brief.md is the brief itself, unless one has been typed.
  async function takeBrief(name, file) {
    if (draft.brief.trim() || !/^brief\.(md|txt)$/i.test(name)) return false;
    controls.brief.value = draft.brief = await file.text();
    return true;
  }

  const fields = [
    field(t("Brief"), controls.brief),
    dropzone(draft.files, takeBrief),
    el("div.pair", field(t("Language"), controls.language), field(t("Length in words"), controls.words)),
    tick(t("Let me approve the outline before anything is written"), hold),
  ];
  return form(fields, [el("button.primary", t("Start"))], submit);
}

async function submit() {
  const { files, ...fields } = draft;
  const body = new FormData();
  for (const [name, value] of Object.entries(fields)) body.append(name, value);
  let total = 0;
  for (const [name, file] of files) {
    // Said here too, because a browser may not read a refusal that comes while it is still uploading.
    if (file.size > session.file_bytes) throw new Error(t("{0} is over {1} MB.", name, session.file_bytes >> 20));
    if ((total += file.size) > session.job_bytes)
      throw new Error(t("The files come to over {0} MB.", session.job_bytes >> 20));
    body.append("files", file, name);
  }
  const { job } = await call("POST", "jobs", body);
  draft = blank();
  location.hash = `#/jobs/${job}`;
}
