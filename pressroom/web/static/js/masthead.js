// The bar above every screen: places, language and theme.

import { button } from "./controls.js";
import { el, fill } from "./dom.js";
import { language, switchLanguage, t } from "./language.js";
import { leave, session } from "./session.js";

const root = document.documentElement;
root.dataset.theme = localStorage.getItem("theme") ?? "";

function switchTheme() {
  const system = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
  const next = (root.dataset.theme || system) === "dark" ? "light" : "dark";
  localStorage.setItem("theme", (root.dataset.theme = next === system ? "" : next));
}

export function drawMasthead(place, drawAgain) {
  const link = (href, label, here) => el("a", { href, "aria-current": here && "page" }, label);
  const [other, otherName] = language === "en" ? ["zh-TW", "中文"] : ["en", "English"];
  const translate = () => {
    switchLanguage();
    drawAgain();
    document.getElementById("language").focus();
  };
  fill(
    document.querySelector(".masthead"),
    button(t("Skip to content"), () => document.querySelector("main").focus(), "skip"),
    el(
      "a.wordmark",
      { href: "#/", "aria-label": "Pressroom" },
      el("img", { src: "static/icon.svg", alt: "" }),
      el("span", "Pressroom"),
    ),
    el(
      "nav",
      session.admitted && [
        link("#/", t("Jobs"), !["shelves", "findings"].includes(place)),
        link("#/shelves", t("Shelves"), place === "shelves"),
        link("#/findings", t("Findings"), place === "findings"),
      ],
    ),
    button(otherName, translate, "quiet", { id: "language", lang: other }),
    button("", switchTheme, "quiet.theme", { "aria-label": t("Light or dark"), title: t("Light or dark") }),
    session.admitted && session.guarded && button(t("Sign out"), leave, "quiet"),
  );
}
