/** Dragging by mouse, pen or finger, without taking scrolling away from the finger. */

/** How far a finger moves sideways, in pixels, before it counts as a drag. */
const SLOP = 6;

/**
 * Reports the pointer's place in `area`, in pixels, while it is pressed.
 *
 * A handle follows in any direction, from wherever it was taken hold of. Elsewhere a finger
 * may be starting to scroll, so it changes nothing until it moves sideways or taps.
 * @param {HTMLElement} area
 * @param {(left: number, top: number, handle: string | undefined) => void} move
 */
export function drag(area, move) {
  area.classList.add("draggable");
  area.addEventListener("pointerdown", (down) => {
    if (down.button !== 0 || !down.isPrimary) return;
    const target = /** @type {HTMLElement} */ (down.target);
    const { handle } = target.dataset;
    const grip = target.getBoundingClientRect();
    const offsetX = handle ? down.clientX - grip.x - grip.width / 2 : 0;
    const offsetY = handle ? down.clientY - grip.y - grip.height / 2 : 0;
    let dragging = Boolean(handle) || down.pointerType === "mouse";

    /** @param {PointerEvent} event */
    const follow = (event) => {
      if (event.pointerId !== down.pointerId) return;
      const sideways = Math.abs(event.clientX - down.clientX) - Math.abs(event.clientY - down.clientY);
      dragging ||= sideways > SLOP || event.type === "pointerup";
      if (!dragging) return;
      const box = area.getBoundingClientRect();
      move(event.clientX - offsetX - box.x, event.clientY - offsetY - box.y, handle);
    };

    area.setPointerCapture(down.pointerId);
    area.classList.add("dragging");
    area.onpointermove = follow;
    area.onpointerup = area.onpointercancel = (event) => {
      if (event.pointerId !== down.pointerId) return;
      if (event.type === "pointerup") follow(event);
      area.onpointermove = area.onpointerup = null;
      area.classList.remove("dragging");
    };
    if (!handle) follow(down);
  });
}
