// Which engine will write, and how to get a better one.

import { el, message } from "./dom.js";
import { t } from "./language.js";
import { session } from "./session.js";

const SETTINGS = "PRESSROOM_MODEL=…\nOPENAI_API_KEY=…\n# OPENAI_BASE_URL=http://localhost:11434/v1";

export function engineNote() {
  if (session.model) {
    return el("p.muted", t("{0} writes from your sources, and each claim is checked against them.", session.model));
  }
  const how = t(
    "Put a model's name and your key in a file named `.env`, in the folder where Pressroom is started, and start it again. For another provider or a model on your own machine, give its address too.",
  );
  return [
    el("p.muted", t("No model is set, so articles are put together from the sources' own sentences.")),
    el(
      "details",
      el("summary", t("Have a model write them")),
      el("div.stack", el("p", message(how)), el("pre", SETTINGS)),
    ),
  ];
}
