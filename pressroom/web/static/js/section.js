// One section of the article, with its tools and its open problems.

import { action, button, choice, errorLine, field } from "./controls.js";
import { ask, view } from "./dialog.js";
import { el } from "./dom.js";
import { editText } from "./editor.js";
import { bytesOf } from "./files.js";
import { t } from "./language.js";
import { kindOf, sectionName } from "./names.js";
import { problemCard } from "./problems.js";
import { regionPicker } from "./regions.js";
import { compareRevisions, removeFigure, restore } from "./revisions.js";
import { sendBack, sendNote } from "./rework.js";

/** The one place where the page takes markup: the server's renderer has escaped every piece of text in it. */
export function rendered(html) {
  const template = document.createElement("template");
  template.innerHTML = html;
  for (const token of template.content.querySelectorAll("[data-colour]"))
    token.style.setProperty("--colour", token.dataset.colour);
  for (const link of template.content.querySelectorAll("a[rel]")) link.target = "_blank";
  return template.content;
}

/** `part` still holds the section as it was last drawn. */
export function drawSection(job, section, problems, removed, part) {
  const body = rendered(section.html).firstElementChild;
  const errors = errorLine();
  const text = `text:${section.id}`;
  const before = JSON.parse(part.dataset.revisions ?? "null");
  part.dataset.revisions = JSON.stringify(section.revisions);
  const changed = (light) => before !== null && before[light] !== section.revisions[light];
  const back = (light, label = t("Send back")) => button(label, () => sendBack(job, section, light), "quiet");
  const history = (light) =>
    section.revisions[light] > 1 &&
    action(
      t("Revisions ({0})", section.revisions[light]),
      errors,
      () => compareRevisions(job, section, light),
      "quiet",
    );
  const tools = (label, ...buttons) => el("div.tools.own", { role: "group", "aria-label": label }, buttons);

  for (const number of body.querySelectorAll("mark.number[id]")) Object.assign(number, { tabIndex: 0, role: "button" });
  for (const figure of body.querySelectorAll("figure")) {
    const [image, light] = [figure.querySelector("img"), figure.dataset.light];
    // A picture that is already shown is kept, so that nothing jumps while it would load again.
    image.replaceWith(
      [...part.querySelectorAll("img")].find((old) => old.getAttribute("src") === image.getAttribute("src")) ?? image,
    );
    const name = figure.querySelector("strong")?.textContent || t("Figure");
    const revision = section.revisions[light];
    figure.querySelector("img").onclick = () => enlarge(name, image);
    figure.append(
      tools(
        name,
        button(t("Enlarge"), () => enlarge(name, image), "quiet"),
        back(light, t("Send the figure back")),
        light in job.article.photos && action(t("Hide a region"), errors, () => hide(job, light, revision), "quiet"),
        history(light),
        action(t("Remove"), errors, () => removeFigure(job, light, revision), "quiet"),
      ),
    );
    figure.classList.toggle("changed", changed(light));
  }
  const heading = section.heading ? body.querySelector("h2") : null;
  const bar = tools(
    sectionName(job, section.id),
    el("small.if-unsaved", t("Your edit is not saved yet")),
    el("small.if-unsent", t("Your note is not sent yet")),
    section.by_hand && el("small", t("Edited by hand")),
    back(text),
    section.revisions[text] > 0 && action(t("Edit"), errors, () => editText(job, section), "quiet"),
    history(text),
  );
  const head = el("header", heading, bar);
  body.prepend(head, errors);
  body.classList.toggle("changed", changed(text));
  for (const [light, revision] of removed) {
    const bringBack = action(t("Bring it back"), errors, () => restore(job, light, revision, revision), "quiet");
    body.append(
      el(
        "p.own.muted",
        kindOf(light) === "text" ? t("The text was removed here.") : t("A figure was removed here."),
        " ",
        bringBack,
      ),
    );
  }

  for (const problem of problems.toReversed()) {
    const words = body.querySelector(`mark[data-mark="${problem.id}"]`)?.closest("section > *");
    const figure = [...body.querySelectorAll("figure")].find((each) => each.dataset.light === problem.light);
    (words ?? figure ?? head).after(problemCard(job, problem, section));
  }
  return body;
}

const enlarge = (name, { src, alt }) => view(name, el("img.enlarged", { src, alt }));

async function hide(job, light, revision) {
  const regions = [];
  const fields = await regionPicker(await bytesOf({ sha: job.article.photos[light] }, job.id), regions);
  const how = choice(Object.entries({ blur: t("Blur"), mosaic: t("Mosaic"), cover: t("Cover") }));
  const note = () => regions.map((region) => `${how.value} [${region.join(", ")}]`).join("; ");
  ask({
    title: t("Hide a region"),
    wide: true,
    fields: [fields, el("div.pair", field(t("How"), how))],
    label: t("Hide"),
    work: () => regions.length > 0 && sendNote(job, light, note(), revision),
  });
}
