// Steps through a reveal. The page polls its own address, so changing that brings the next beat.

const BEAT_MS = 3000;

let [due, since] = ["", 0];

setInterval(() => {
  const onward = document.querySelector("[data-onward]")?.dataset.onward;
  if (onward !== due) [due, since] = [onward, Date.now()];
  // The next poll takes up to a second more.
  else if (onward && Date.now() - since > BEAT_MS - 1000) history.replaceState(null, "", onward);
}, 100);
