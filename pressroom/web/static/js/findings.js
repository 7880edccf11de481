// Findings with their evidence. Only a person makes one a rule.

import { call } from "./api.js";
import { action, button, errorLine } from "./controls.js";
import { confirmFirst } from "./dialog.js";
import { arrange, el, fill, message, redraw } from "./dom.js";
import { languageName, t } from "./language.js";
import { badge, kindName, roleName } from "./names.js";

export function findingsScreen() {
  const [list, errors, studied] = [el("div"), errorLine(), el("p.muted", { role: "status" })];
  const empty = el(
    "p.empty",
    { hidden: true },
    t("No findings yet. They come from notes, feedback and problems that recur across jobs."),
  );

  function draw(findings) {
    empty.hidden = findings.length > 0;
    arrange(
      list,
      findings.map((finding) => finding.id),
      () => el("article.card.finding"),
    ).forEach(drawCard(findings));
  }
  const drawCard = (findings) => (node, n) => {
    const show = (finding) => redraw(node, finding, () => card(finding, show));
    show(findings[n]);
  };

  async function research() {
    const done = await call("POST", "research");
    fill(
      studied,
      t("Pieces of evidence studied: {0}. New findings: {1}.", done.evidence.length, done.new.length),
      done.notices.map((notice) => [" ", message(notice)]),
    );
    draw(done.findings);
  }

  call("GET", "findings").then(draw, (error) => fill(errors, message(error.message)));
  const about = el("p.muted", t("Patterns in past work. One shapes later jobs only after you adopt it."));
  const head = el(
    "header",
    el("div", el("h1", t("Findings")), about),
    action(t("Look for findings"), errors, research),
  );
  return { node: el("div.findings", head, errors, studied, empty, list) };
}

function card(finding, show) {
  const { id, rule, status, scope, eligible, evidence, against } = finding;
  const errors = errorLine();
  const decide =
    (how, method = "POST") =>
    async () =>
      show(await call(method, `findings/${id}/${how}`));
  const reject = () => confirmFirst(t("Reject this?"), rule, t("Reject"), decide("reject"));
  const aside = (label, method) => (each) =>
    piece(each, each.kind && action(label, errors, decide(`aside/${each.id}`, method), "quiet"));
  const reach = [
    scope.kind ? kindName(scope.kind) : t("Any kind of job"),
    scope.language ? languageName(scope.language) : t("Any language"),
    scope.role ? roleName(scope.role) : t("Every agent"),
  ];
  const pieces = (title, found, open, draw = (each) => piece(each)) =>
    found.length > 0 && el("details", { open }, el("summary", title), el("ul", found.map(draw)));
  return [
    el("header", el("h2", rule), badge(status)),
    el("p.muted", el("code", id), ["", ...reach].join(" · ")),
    status === "candidate" &&
      (eligible ? el("p", finding.why) : el("p.notice", t("Cannot be adopted: {0}.", finding.why))),
    pieces(t("Evidence for ({0})", evidence.length), evidence, status === "candidate" && evidence.length < 5),
    pieces(t("Evidence against ({0})", against.length), against, true, aside(t("Set aside"), "POST")),
    pieces(
      t("Set aside ({0})", finding.set_aside.length),
      finding.set_aside,
      true,
      aside(t("Count it again"), "DELETE"),
    ),
    errors,
    el(
      "div.actions",
      status === "candidate" && eligible && action(t("Adopt"), errors, decide("adopt"), "primary"),
      status === "adopted" && action(t("Pause"), errors, decide("pause")),
      ["paused", "rejected"].includes(status) && action(t("Reinstate"), errors, decide("reinstate")),
      status !== "rejected" && button(t("Reject"), reject),
    ),
  ];
}

function piece({ job, name, id, text, reason }, tool) {
  const origin = job ? el("a", { href: `#/jobs/${job}` }, job) : name || id;
  return el("li", el("blockquote", text), el("small", origin, reason && ` · ${reason}`), " ", tool);
}
