// Layout of the PDF. All content arrives as JSON from depscreen/report/pdf.py and is never evaluated.
#let report = json(bytes(sys.inputs.report))
#let ink = rgb("#1F2A30")
#let muted = rgb("#55636A")
#let rule = 0.5pt + rgb("#D5DCDF")
#let (red, amber, orange, blue) = ("#B3261E", "#855C00", "#A84800", "#0065A0").map(rgb)
#let colours = (
  positive: orange, negative: blue, inconclusive: muted, caution: amber,
  present: orange, denied: blue, past: muted, unknown: muted,
  stated: red, hint: amber, history: muted,
)

#set document(title: "Depression screening report")
#let fonts = (
  "DejaVu Sans",
  (name: "NanumGothicCoding", covers: regex("\p{Hangul}")),
  "Noto Sans Devanagari",
  "Noto Sans Thai",
  "Droid Sans Fallback",
)
#set text(font: fonts, size: 8.3pt, fill: ink, lang: "en")
#set par(leading: 0.58em, spacing: 0.85em)
#let small(body) = text(size: 0.87em, fill: muted, body)
#let dotted(..parts) = parts.pos().filter(part => part != "").join(" · ")
#set page(
  paper: "a4",
  margin: (x: 16mm, top: 20mm, bottom: 19mm),
  header: context if here().page() > 1 {
    small[#dotted("Depression screening report", report.label, report.date) #h(1fr) #strong(dotted(..report.banners))]
  },
  footer: small[
    #report.disclaimer #h(1fr) #context counter(page).display("1 of 1", both: true) \
    #report.pack
  ],
)
#show heading.where(level: 1): set text(size: 10.5pt, fill: rgb("#1F6F78"))
#show heading.where(level: 2): set text(size: 8.8pt)
#show heading: set block(above: 1.25em, below: 0.6em)
// A string with no spaces may break anywhere.
#show regex("\\S{28,}"): it => it.text.clusters().map(box).join()
#set table(stroke: (x, y) => (bottom: rule), inset: (x: 3pt, y: 3.5pt))

#let chart(svg) = image(bytes(svg), format: "svg", width: 100%)
#let whole = block.with(breakable: false, width: 100%, above: 1.6em)
#let pairs(..cells) = grid(columns: (1fr, 1fr), column-gutter: 5mm, row-gutter: 2.5mm, ..cells)
#let panel(colour, body) = block(
  width: 100%, inset: 7pt, fill: if colour == amber { rgb("#FDF7E7") } else { colour.lighten(93%) }, stroke: (left: 2.5pt + colour), body,
)
#let quoted(item) = [
  #if item.kind != "" { strong(item.kind + " ") }
  “#item.text”
  #small((item.when, item.cue).filter(part => part != "").join(", "))
]
#let quotes(items) = for item in items { block(spacing: 0.7em, quoted(item)) }
#let headed(rows) = (..rows.first().map(cell => small(strong(cell))), ..rows.slice(1).flatten())
#let headline(figure, meaning, size: 22pt) = grid(
  columns: (auto, 1fr), column-gutter: 12pt, align: horizon,
  text(size: size, weight: "bold", figure), meaning,
)
#let gauge(scale, colour) = block(width: 100%, height: 19pt, {
  let span((low, high), fill, height: 4pt) = place(dx: low * 100%, dy: 4pt - height / 2, rect(width: (high - low) * 100%, height: height, fill: fill))
  place(dy: 2pt, rect(width: 100%, height: 4pt, fill: white, stroke: rule))
  if scale.band != none {
    span(scale.band, rgb("#C5CED2"))
    let key = small[#box(width: 10pt, height: 4pt, fill: rgb("#C5CED2")) Inconclusive zone]
    place(if scale.threshold < 0.5 { right } else { left }, dy: 11pt, key)
  }
  span(scale.interval, colour, height: 1.6pt)
  place(dx: scale.threshold * 100%, dy: -1pt, line(length: 10pt, angle: 90deg, stroke: 1pt + ink))
  place(dx: calc.clamp(scale.threshold, 0.04, 0.96) * 100% - 30pt, dy: 11pt, box(width: 60pt, align(center, small[Threshold])))
  place(dx: scale.probability * 100% - 4pt, circle(radius: 4pt, fill: colour, stroke: 0.8pt + white))
})

// A report with no curves that would just spill on to a second page is set smaller.
#show: body => if report.curves != () { body } else {
  context {
    let pages(size) = measure(text(size: size, body), width: 178mm).height / 250mm
    text(size: (8.3pt, 7.8pt, 7.3pt).find(size => pages(size) <= 1 or pages(8.3pt) > 1.25 or size == 7.3pt), body)
  }
}

// The person.

#text(size: 16pt, weight: "bold")[Depression screening report]

*Participant:* #if report.label == "" [Not given] else { report.label } #h(2em) *Interview date:* #report.date

#if report.banners != () { panel(amber, strong(dotted(..report.banners))) }

#let safety = report.safety
#let further = safety.quotes.slice(report.leading)
#if safety.kind != none {
  panel(colours.at(safety.kind))[
    #text(size: 10pt, fill: colours.at(safety.kind), strong(safety.title)) #h(1fr) #small(safety.visit) \
    #safety.detail
    #quotes(safety.quotes.slice(0, report.leading))
    #if further != () {
      context {
        let page = locate(<further>).page()
        strong[And #further.len() more, #if page == here().page() [below.] else [on page #page.]]
      }
    }
  ]
} else [#safety.title #safety.detail]

#if report.lead != none {
  panel(orange, headline(report.lead.first())[
    #text(size: 10.5pt, fill: orange, strong(report.lead.last()))
    #if report.disagreement != "" [\ #report.disagreement]
  ])
}
#let colour = colours.at(report.tone)
#panel(colour)[
  #report.probability_title
  #headline(report.probability, size: if report.lead == none { 22pt } else { 13pt })[
    #text(size: 10.5pt, fill: colour, strong(report.verdict)) \
    #if report.interval != "" [#report.interval.] #report.reason
  ]
  #if report.gauge != none and report.lead == none { gauge(report.gauge, colour) }
  #if report.severity != "" { par[*#report.severity.* #small(report.severity_note)] }
  #for (names, reason) in report.left_out { block(spacing: 0.6em, small[*#names, not counted.* #reason]) }
  #small(report.settings)
]
#if report.questionnaire != "" and report.lead == none {
  panel(if report.disagreement == "" { muted } else { amber })[#strong(report.questionnaire) #report.disagreement]
}

#if report.admissions != () [
  = #report.admitted
  #quotes(report.admissions)
]
#if report.symptoms != () [
  = Symptoms #h(0.6em) #text(size: 0.79em, weight: "regular", small(report.as_read))
  #table(
    columns: (41mm, 24mm, 1fr),
    ..report.symptoms.map(row => (
      strong(row.name),
      text(fill: colours.at(row.kind), weight: if row.kind == "present" { "bold" } else { "regular" }, row.state),
      (
        ..row.quotes.enumerate().filter(((place, item)) => place == 0 or item.kind != "").map(((_, item)) => quoted(item)),
        ..if row.entered != "" { (strong(row.entered),) },
      ).join(linebreak()),
    )).flatten(),
  )
]
#if report.note != "" [
  = Clinician's note
  #report.note
]
#if report.prompts != () [
  = What to ask next
  #list(..report.prompts.map(prompt => [*#prompt.subject.* #prompt.ask #for item in prompt.quotes [Said: #quoted(item)]]))
]
#if report.overruled != () [
  = #report.overruled_title
  #list(..report.overruled)
]
#if further != () [
  = Safety: the other passages <further>
  #quotes(further)
]

// The models.

#whole(breakable: report.warnings.len() > 12)[
  = What was supplied
  #table(columns: (auto, 1fr), ..report.quality.map(((name, line)) => (strong(name), line)).flatten())
  #if report.warnings != () { list(..report.warnings) }
]

#let scored = report.models.filter(model => model.basis != "")
#if scored != () {
  whole[
    = What each input contributed
    #table(
      columns: (auto, auto, 1fr),
      ..scored.map(model => (
        strong(model.name), model.status,
        [#if model.status == "Counted" [#model.effect \ ] #small[#strong(model.taught_by). #model.basis]],
      )).flatten(),
    )
  ]
}

#let limits = report.limits + if report.spelled_out {
  ([Characters that the report's fonts lack are given by their Unicode number, as in \[U+0E01\].],)
}
#if limits != () {
  whole[
    = Limits
    #list(..limits)
  ]
}

#if report.measures != () {
  whole[
    = What was measured
    #table(
      columns: (3fr, 2fr, 1fr, auto),
      ..headed((report.measure_headings,)),
      ..report.measures.map(group => (
        table.cell(colspan: 4)[*#group.name* #h(0.6em) #small(group.remark)],
        ..group.rows.map(row => (row.name, row.value, row.typical, [#row.percentile])),
      )).flatten(),
    )
  ]
}

#if report.observed_face != () {
  whole[
    == Observed facial measures #h(0.6em) #text(weight: "regular", small[They are not scored.])
    #table(columns: (auto, 1fr, auto, 1fr), ..report.observed_face.flatten())
  ]
}

#let sections = report.explanations.filter(section => section.passages + section.charts != ())
#if sections != () [
  = What lies behind the scores
  #let explanation(section) = whole(above: 1.1em)[
    == #section.title
    #if section.remark != "" { par(small(section.remark)) }
    #if section.passages != () {
      let total = section.passages.last().map(strong)
      table(columns: (auto, 1fr), align: (right, left), ..headed(section.passages.slice(0, -1)), ..total)
    }
    #if section.charts.len() == 1 { chart(section.charts.first()) } else { pairs(..section.charts.map(chart)) }
  ]
  #let charted(wanted) = sections.filter(section => calc.min(2, section.charts.len()) == wanted).map(explanation)
  #charted(0).join()
  #if charted(1) != () { pairs(..charted(1)) }
  #charted(2).join()
]

// The end stays in one piece, so that the last page is never nearly blank.
#if report.curves != () {
  whole[
    = How well this did in testing
    #if report.caution != "" { par(report.caution) }
    #pairs(..report.curves.map(chart))
    #small[Dots mark the threshold. Bands and brackets are 95% intervals.]
    #list(..report.at_threshold)
    == #report.hundred_title
    #pairs(..report.hundreds.map(((rows, undecided)) => [
      #table(columns: (1fr, auto, auto), align: (left, right, right), ..headed(rows))
      #small(undecided)
    ]))
  ]
}
