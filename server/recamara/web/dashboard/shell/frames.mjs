/**
 * However often the result is called, `draw` runs once, before the next paint.
 * @param {() => void} draw
 */
export function oncePerFrame(draw) {
  let due = false;
  return () => {
    if (due) return;
    due = true;
    requestAnimationFrame(() => {
      due = false;
      draw();
    });
  };
}
