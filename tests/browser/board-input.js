// Real input on a board, aimed by what is drawn on the screen.

export const PHONE = { width: 390, height: 844, deviceScaleFactor: 2, hasTouch: true };

const selectorOf = (id) => `.piece[data-id="${id}"]`;

/** A piece's corners in board units. */
export const outlineOf = (page, id) =>
  page.$eval(selectorOf(id), (piece) => Array.from(piece.points, ({ x, y }) => [x, y]));

export const middleOf = (outline) =>
  [0, 1].map((axis) => outline.reduce((sum, corner) => sum + corner[axis], 0) / outline.length);

/** Where a point of the board is in the window. */
export const onScreen = (page, point) =>
  page.$eval(
    ".board-ground",
    (ground, [x, y]) => {
      const box = ground.getBoundingClientRect();
      // The box holds the stroke too in some browsers; its middle is exact in all.
      const [width, height] = [ground.width.baseVal.value, ground.height.baseVal.value];
      const outer = ground.ownerSVGElement.getBoundingClientRect();
      const scale = Math.min(outer.width / width, outer.height / height);
      return [box.x + box.width / 2 + (x - width / 2) * scale, box.y + box.height / 2 + (y - height / 2) * scale].map(
        Math.round,
      );
    },
    point,
  );

export const placeOf = async (page, id) => onScreen(page, middleOf(await outlineOf(page, id)));

/** Drags a piece with the mouse until its middle is at a point of the board. */
export async function drag(page, id, point) {
  await page.mouse.move(...(await placeOf(page, id)));
  await page.mouse.down();
  await page.mouse.move(...(await onScreen(page, point)), { steps: 5 });
  await page.mouse.up();
}

/** Enter as it confirms an IME conversion. Safari reports it after the composition has ended. */
export async function confirmConversion(page, text, { safari = false } = {}) {
  const session = await page.createCDPSession();
  const enter = { type: "rawKeyDown", key: "Enter", code: "Enter", windowsVirtualKeyCode: 229 };
  await session.send("Input.imeSetComposition", { text, selectionStart: text.length, selectionEnd: text.length });
  if (!safari) await session.send("Input.dispatchKeyEvent", enter);
  await session.send("Input.insertText", { text });
  if (safari) await session.send("Input.dispatchKeyEvent", enter);
  await session.detach();
}
