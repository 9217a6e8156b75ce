// What an annotator does and sees.

/** Each marked expression as `text=referent`, with a `?` after a proposal. */
export const marksOf = (page) =>
  page.$$eval("#transcript mark", (marks) =>
    marks.map((mark) => `${mark.textContent}=${mark.dataset.referent}${mark.matches(".open") ? "?" : ""}`),
  );

/** Waits until the dialogue is open and its proposals are up to date. */
export const settled = (page) => page.waitForSelector('#workspace:not([hidden]) #progress[aria-busy="false"]');

export const savingState = (page, state) => page.waitForSelector(`#saving[data-state="${state}"]`);

export async function clickPiece(page, id, options) {
  const [x, y] = await page.$eval(`.piece[data-id="${id}"]`, (piece) => {
    const corners = [...piece.points].map((corner) => corner.matrixTransform(piece.getScreenCTM()));
    return ["x", "y"].map((axis) => corners.reduce((sum, corner) => sum + corner[axis], 0) / corners.length);
  });
  await page.mouse.click(x, y, options);
  await settled(page);
}

/** Drags the mouse over some words of a message. */
export async function selectWords(page, utterance, words) {
  const [from, to] = await page.$$eval(
    "#transcript .words",
    (messages, utterance, words) => {
      const walker = document.createTreeWalker(messages[utterance], NodeFilter.SHOW_TEXT);
      const units = [];
      while (walker.nextNode())
        units.push(...walker.currentNode.data.split("").map((_, at) => [walker.currentNode, at]));
      const start = messages[utterance].textContent.indexOf(words);
      return [start, start + words.length - 1].map((index) => {
        const [[node, at], range] = [units[index], new Range()];
        range.setStart(node, at);
        range.setEnd(node, at + 1);
        return range.getBoundingClientRect().toJSON();
      });
    },
    utterance,
    words,
  );
  await page.mouse.move(from.left + 1, from.top + from.height / 2);
  await page.mouse.down();
  await page.mouse.move(to.right - 1, to.top + to.height / 2, { steps: 3 });
  await page.mouse.up();
}

export async function pressWith(page, modifier, key) {
  await page.keyboard.down(modifier);
  await page.keyboard.press(key);
  await page.keyboard.up(modifier);
  await settled(page);
}

export const soundLoaded = (page) => page.waitForSelector("#sound-status:empty + #voices audio");

/** A second is 100 pixels, or more if the whole sound fits. */
export const waveformBox = async (page) => (await page.$("#waves")).boundingBox();
