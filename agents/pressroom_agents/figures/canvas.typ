// Paints what canvas.py lists. Everything arrives as JSON, so no label is ever read as markup.
#let scene = json(bytes(sys.inputs.scene))
#set page(width: scene.width * 1pt, height: scene.height * 1pt, margin: 0pt, fill: white)
#set text(font: scene.fonts, top-edge: 0.38em, bottom-edge: "baseline", cjk-latin-spacing: none, overhang: false)

#let at(x, y, body) = place(top + left, dx: x * 1pt, dy: y * 1pt, body)
#let points(item) = item.points.map(((x, y)) => (x * 1pt, y * 1pt))
#let border(item) = if item.border != none { 1pt + rgb(item.border) }

#for item in scene.items {
  let colour = rgb(item.colour)
  if item.kind == "text" {
    // The East Asian fonts have one weight, so their bold is an outline.
    show regex("[\u{2E80}-\u{10FFFF}]+"): set text(stroke: if item.bold { item.size * 0.025pt + colour })
    let words = text(size: item.size * 1pt, fill: colour, weight: if item.bold { 600 } else { 400 }, item.text)
    // Boxed this wide, a line never breaks again.
    at(item.x - 2000 * item.anchor, item.y, box(width: 2000pt, align((left, center, right).at(int(item.anchor * 2)), words)))
  } else if item.kind == "line" {
    let (first, ..rest) = points(item)
    let pen = (paint: colour, thickness: item.width * 1pt, cap: "round", join: "round")
    at(0, 0, curve(stroke: pen, curve.move(first), ..rest.map(curve.line)))
  } else if item.kind == "polygon" {
    at(0, 0, polygon(fill: colour, stroke: border(item), ..points(item)))
  } else {
    at(item.x, item.y, rect(width: item.width * 1pt, height: item.height * 1pt, radius: item.radius * 1pt, fill: colour, stroke: border(item)))
  }
}
