// Nobody touches the board, so it moves by itself.
// To step through a reveal: the page polls its own address, so changing that brings the next beat.

const BEAT_MS = 3000;
const PART_MS = 10000;

let [due, since] = ["", 0];

setInterval(() => {
  const onward = document.querySelector("[data-onward]")?.dataset.onward;
  if (onward !== due) [due, since] = [onward, Date.now()];
  // The next poll takes up to a second more.
  else if (onward && Date.now() - since > BEAT_MS - 1000) history.replaceState(null, "", onward);
}, 100);

// A column that is longer than the screen is shown a part at a time.
setInterval(() => {
  const page = document.querySelector(".page");
  if (!page || page.matches(":hover")) return;
  const atTheEnd = page.scrollTop + page.clientHeight >= page.scrollHeight - 1;
  page.scrollTo({ top: atTheEnd || due ? 0 : page.scrollTop + 0.8 * page.clientHeight, behavior: "smooth" });
}, PART_MS);
