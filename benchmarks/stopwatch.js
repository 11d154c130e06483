// Runs in every page of the benchmark's browser, and leaves each wait in `globalThis.waited`.
// A wait starts at the last key pressed in another place, and ends with the first frame in which
// the seat has the focus and the current claim has its facts.

const PRESSED = "stopwatch";
const now = () => performance.timeOrigin + performance.now();

addEventListener(
  "keydown",
  ({ timeStamp }) => {
    globalThis.waited = null;
    const pressed = { at: performance.timeOrigin + timeStamp, place: location.pathname };
    sessionStorage.setItem(PRESSED, JSON.stringify(pressed));
  },
  { capture: true },
);

addEventListener("focusin", ({ target }) => {
  const pressed = JSON.parse(sessionStorage.getItem(PRESSED));
  if (target.id !== "resting-place" || !pressed || pressed.place === location.pathname) return;
  sessionStorage.removeItem(PRESSED);
  afterFrame(function stop() {
    const isLoading = document.querySelector(".pack-search + [role=status], .fact > :only-child");
    if (isLoading) afterFrame(stop);
    else globalThis.waited = now() - pressed.at;
  });
});

function afterFrame(run) {
  requestAnimationFrame(() => setTimeout(run));
}
