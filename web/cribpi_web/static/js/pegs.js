// Slides each peg of the picture from where it was.

const placeOf = (peg) => peg.getAttribute("transform").replace(/\((\S+) (\S+)\)/, "($1px, $2px)");

export function movePegs(within, change) {
  const before = [...within.querySelectorAll(".peg")].map(placeOf);
  change();
  const pegs = [...within.querySelectorAll(".peg")];
  if (pegs.length !== before.length || matchMedia("(prefers-reduced-motion: reduce)").matches) return;
  pegs.forEach((peg, index) => {
    if (placeOf(peg) !== before[index]) peg.animate({ transform: [before[index], placeOf(peg)] }, { duration: 550, easing: "ease-in-out" });
  });
}
