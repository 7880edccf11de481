// Marking regions of a photo, by dragging or by number. A region is [x, y, width, height] in the upright photo's pixels.

import { button, field } from "./controls.js";
import { el, fill } from "./dom.js";
import { t } from "./language.js";

const SHOWN_PIXELS = 1400; // of the longer side

/** Changes `regions` in place. */
export async function regionPicker(file, regions) {
  const photo = await createImageBitmap(file).catch(() => {
    throw new Error(t("This browser cannot show that photo. Save it as JPEG or PNG."));
  });
  const scale = Math.min(1, SHOWN_PIXELS / Math.max(photo.width, photo.height));
  const size = { width: Math.round(photo.width * scale), height: Math.round(photo.height * scale) };
  const canvas = el("canvas", { ...size, role: "img", "aria-label": t("The photo, with the regions to hide") });
  const list = el("div.stack");
  let start;

  function paint(dragged) {
    const pen = canvas.getContext("2d");
    pen.setTransform(scale, 0, 0, scale, 0, 0);
    pen.clearRect(0, 0, photo.width, photo.height);
    pen.drawImage(photo, 0, 0);
    Object.assign(pen, { fillStyle: "#1f5a9488", strokeStyle: "#fff", lineWidth: 2 / scale });
    for (const region of dragged ? [...regions, dragged] : regions) {
      pen.fillRect(...region);
      pen.strokeRect(...region);
    }
  }

  function row(region, n) {
    const number = (label, at) => {
      const input = el("input", { type: "number", min: at < 2 ? 0 : 1, required: true, value: region[at] });
      input.oninput = () => {
        region[at] = input.valueAsNumber;
        paint();
      };
      return field(label, input);
    };
    const remove = () => redraw(regions.splice(n, 1));
    const labels = [t("Left"), t("Top"), t("Width"), t("Height")];
    return el("div.region", labels.map(number), button("×", remove, "quiet", { "aria-label": t("Remove {0}", n + 1) }));
  }

  function redraw() {
    paint();
    fill(list, regions.map(row));
  }

  function pointAt({ clientX, clientY }) {
    const box = canvas.getBoundingClientRect();
    const within = (share, most) => Math.round(Math.min(Math.max(share, 0), 1) * most);
    return [
      within((clientX - box.left) / box.width, photo.width),
      within((clientY - box.top) / box.height, photo.height),
    ];
  }

  const between = ([x, y], [u, v]) => [Math.min(x, u), Math.min(y, v), Math.abs(x - u), Math.abs(y - v)];
  canvas.onpointerdown = (event) => {
    start = pointAt(event);
    canvas.setPointerCapture(event.pointerId);
  };
  canvas.onpointermove = (event) => start && paint(between(start, pointAt(event)));
  canvas.onpointerup = (event) => {
    const region = start && between(start, pointAt(event));
    if (region?.[2] && region[3]) regions.push(region);
    start = null;
    redraw();
  };

  const quarter = [photo.width >> 2, photo.height >> 2];
  const add = () => redraw(regions.push([...quarter, ...quarter]));
  redraw();
  return el(
    "div.stack.regions",
    el("p.muted", t("Drag over each thing to hide.")),
    canvas,
    list,
    el("div.actions", button(t("Add a region by number"), add)),
  );
}
