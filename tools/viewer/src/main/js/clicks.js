// Browsers drop a click if its element is replaced while the button is down, as a late answer does.

/** @type {unknown} */
let pressed;
const forget = () => (pressed = undefined);

/**
 * Acts when the button is pressed and released on one subject, in whichever element that is drawn.
 *
 * @template Subject
 * @param {HTMLElement} element
 * @param {(event: MouseEvent) => Subject | undefined} subjectOf
 * @param {(event: MouseEvent, subject: Subject) => void} act
 */
export function onClick(element, subjectOf, act) {
  addEventListener("mousedown", forget, true);
  element.addEventListener("mousedown", (event) => {
    if (event.button === 0) pressed = subjectOf(event);
  });
  element.addEventListener("mouseup", (event) => {
    const subject = subjectOf(event);
    if (subject !== undefined && subject === pressed) act(event, subject);
    forget();
  });
}
