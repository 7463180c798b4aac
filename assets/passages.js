// Tells depscreen/ui/transcript_view.py which passage was tapped, in the transcript or in a quotation.
export default function ({ setTriggerValue }) {
  const listening = new AbortController();

  function choose(event) {
    const passage = event.target.closest?.("[data-passage]");
    if (!passage || (event.type === "keydown" && !["Enter", " "].includes(event.key))) return;
    event.preventDefault();
    const number = Number(passage.dataset.passage);
    const inContext = document.querySelector(`.sentence[data-passage="${number}"]`);
    if (passage !== inContext) inContext?.scrollIntoView({ block: "center" });
    setTriggerValue("tapped", number);
  }

  for (const kind of ["click", "keydown"]) addEventListener(kind, choose, { signal: listening.signal });
  return () => listening.abort();
}
