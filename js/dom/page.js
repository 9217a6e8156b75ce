// A dialogue that follows a page.
import { failure } from "../errors.js";
import { understandIn } from "../instructions.js";
import { attributesOf } from "./attributes.js";
import { Identities } from "./identities.js";
import { KeptTexts } from "./kept-texts.js";
import { LiveScene } from "./live-scene.js";
import { finderOf, readElements } from "./scene.js";
import { focusedElement, selfAndAncestorsOf } from "./tree.js";

/** @import { Description, Options, ReferenceModel, Resolution, SceneEvent } from "../../pkg/scene.js" */
/** @import { Clause, ClauseArgument } from "../../pkg/understand.js" */
/** @import { Dialogue, UnderstandOptions } from "../index.js" */
/** @import { Attributes } from "./attributes.js" */
/** @import { Reference } from "./live-scene.js" */
/** @typedef {Options & { model?: ReferenceModel }} CallOptions */
/** @typedef {Resolution["candidates"][number] & { elements: Element[] }} PageCandidate */
/** @typedef {Omit<Resolution, "candidates"> & { elements: Element[], candidates: PageCandidate[] }} PageResolution */
/** @typedef {Omit<Clause, "arguments"> & { arguments: (ClauseArgument & { elements: Element[] })[] }} PageClause */

/** An element that was away keeps its part in this many of the latest clicks and mentions. */
const REMEMBERED = 64;
/** An element out of view must fit the words this many times as well as the answer in view. */
const CLEAR_LEAD = 4;

/** @type {(a: string[], b: string[]) => boolean} */
const isSameSet = (a, b) => a.length === b.length && a.every((id) => b.includes(id));

/** A dialogue about some elements of the page. It follows the pointer, the focus, clicks, and the page's changes. */
export class PageDialogue {
  #find;
  #attributesOf;
  #listening = new AbortController();
  #identities = new Identities();
  #texts = new KeptTexts();
  /** People speak of what they see: "the top one" is the top one in view. */
  #inView;
  /** With what is scrolled out of view, which can still be named. */
  #wholePage;
  #isAllInView = true;
  /** @type {Reference[]} */
  #references = [];
  /**
   * The pointer's place in the window or the focused element, whichever moved last.
   * @type {{ clientX: number, clientY: number } | Element | undefined}
   */
  #attention;
  /** @type {Element | null} */
  #focused = null;

  /**
   * @param {string | Iterable<Element>} elements A selector, which is matched again at each call, or the elements.
   * @param {UnderstandOptions & { attributes?: (element: Element) => Attributes }} [options]
   */
  constructor(elements, { attributes = attributesOf, ...options } = {}) {
    this.#find = finderOf(elements);
    this.#attributesOf = attributes;
    this.actions = options.actions;
    this.#inView = new LiveScene(options);
    this.#wholePage = new LiveScene(options);
    this.#refresh();
    const listening = { signal: this.#listening.signal, capture: true, passive: true };
    addEventListener("pointermove", ({ clientX, clientY }) => this.#attend({ clientX, clientY }), listening);
    addEventListener("focusin", () => this.#refresh(), listening);
    addEventListener("click", (event) => this.#click(event), listening);
  }

  /**
   * The underlying dialogue about the elements in view, brought up to date with the page. It may be replaced later.
   * @returns {Dialogue}
   */
  get dialogue() {
    this.#refresh();
    return this.#inView.dialogue;
  }

  /**
   * What the expression refers to, with the elements for its `ids` and for those of each candidate.
   * @param {string} expr
   * @param {CallOptions} [options]
   * @returns {PageResolution}
   */
  resolve(expr, options) {
    this.#refresh();
    const resolution = this.#resolve(expr, { now: performance.now(), ...options });
    const candidates = resolution.candidates.map((one) => ({ ...one, elements: this.elementsOf(one.ids) }));
    return { ...resolution, elements: this.elementsOf(resolution.ids), candidates };
  }

  /**
   * The clauses of an utterance, with the elements for the `ids` of each argument.
   * @param {string} text
   * @param {UnderstandOptions} [options]
   * @returns {PageClause[]}
   */
  understand(text, options) {
    return understandIn(this, text, options).map((clause) => ({
      ...clause,
      arguments: clause.arguments.map((one) => ({ ...one, elements: this.elementsOf(one.ids) })),
    }));
  }

  /**
   * What `understand` and a `Conversation` ask. It reads the page once, however many expressions an utterance has.
   * @returns {unknown}
   */
  get resolver() {
    this.#refresh();
    const [now, { dialogue }] = [performance.now(), this.#wholePage];
    /** @param {CallOptions} options */
    const timed = (options) => ({ ...options, now: options.now ?? now });
    return {
      resolve: (/** @type {string} */ expr, /** @type {CallOptions} */ options) => this.#resolve(expr, timed(options)),
      findExpressions: (/** @type {string} */ text, /** @type {CallOptions} */ options) =>
        dialogue.findExpressions(text, timed(options)),
      moment: (/** @type {CallOptions} */ options) => dialogue.moment(timed(options)),
      context: (/** @type {CallOptions} */ options) => dialogue.context(timed(options)),
    };
  }

  /**
   * @param {Element[]} elements
   * @param {CallOptions} [options]
   * @returns {Description}
   */
  describe(elements, options) {
    this.#refresh();
    const [ids, timed] = [this.idsOf(elements), { now: performance.now(), ...options }];
    if (ids.every((id) => this.#inView.has(id))) return this.#inView.dialogue.describe(ids, timed);
    // These words may fit something in view, which they would then be taken for.
    const { text } = this.#wholePage.dialogue.describe(ids, timed);
    const understood = this.#resolve(text, timed).candidates.find((candidate) => isSameSet(candidate.ids, ids));
    return { text, probability: understood?.probability ?? 0 };
  }

  /**
   * Records that `text` meant these elements, so that a later それ can mean them too.
   * @param {Element[]} elements
   * @param {string} [text]
   */
  mention(elements, text) {
    this.#refresh();
    this.#remember({ t: performance.now(), type: "mention", ids: this.idsOf(elements), text });
  }

  /** Stops listening and frees the dialogue. */
  free() {
    this.#listening.abort();
    this.#texts.forget();
    this.#inView.free();
    this.#wholePage.free();
  }

  /**
   * The answer among what is in view, unless the words or the history lead out of it.
   * @param {string} expr
   * @param {CallOptions} options
   */
  #resolve(expr, options) {
    const near = this.#inView.resolve(expr, options);
    if (this.#isAllInView) return near;
    const far = this.#wholePage.resolve(expr, options);
    if (near.ids.length === 0 || far.unknownWords.length < near.unknownWords.length) return far;
    if (far.ids.every((id) => this.#inView.has(id))) return near;
    const isRecalled = isSameSet(far.ids, this.#references.at(-1)?.ids ?? []);
    if (isRecalled && near.probability < 0.5 && far.probability > 0.5) return far;
    // With both answers on one spot, "top" cannot choose between them, but a name or a colour can.
    const byName = this.#wholePage.resolveWithoutPlaces(expr, [...near.ids, ...far.ids], options);
    const outOfView = byName.candidates.filter(({ ids }) => ids.some((id) => !this.#inView.has(id)));
    const inView = byName.candidates.filter(({ ids }) => ids.length > 0 && ids.every((id) => this.#inView.has(id)));
    return (outOfView[0]?.probability ?? 0) > CLEAR_LEAD * (inView[0]?.probability ?? 0) ? far : near;
  }

  /**
   * The elements of these objects.
   * @param {string[]} ids
   */
  elementsOf(ids) {
    return ids.flatMap((id) => this.#identities.elementOf(id) ?? []);
  }

  /**
   * The ids that these elements had when the page was last read.
   * @param {Element[]} elements
   */
  idsOf(elements) {
    return elements.map((element) => {
      const [id] = this.#nearestId([element]);
      if (id !== undefined) return id;
      throw failure("unknown_id", "elements: one of them is hidden, or not among those of the dialogue");
    });
  }

  /**
   * The id of the first of these that is an object, as a list that is empty if none is.
   * @param {EventTarget[]} path
   */
  #nearestId(path) {
    const ids = path.flatMap((target) => this.#identities.idOf(/** @type {Element} */ (target)) ?? []);
    return ids.filter((id) => this.#wholePage.has(id)).slice(0, 1);
  }

  /** @param {SceneEvent} event */
  #push(event) {
    this.#inView.push(event);
    this.#wholePage.push(event);
  }

  /** @param {Reference} reference */
  #remember(reference) {
    this.#push(reference);
    this.#references = [...this.#references.slice(1 - REMEMBERED), reference];
  }

  /** @param {{ clientX: number, clientY: number } | Element} target */
  #attend(target) {
    this.#attention = target;
    const t = performance.now();
    if (target instanceof Element) this.#push({ t, type: "hover", ids: this.#nearestId(selfAndAncestorsOf(target)) });
    else this.#push({ t, type: "pointer", x: target.clientX + scrollX, y: target.clientY + scrollY });
  }

  /** @param {MouseEvent} event */
  #click(event) {
    this.#refresh();
    const ids = this.#nearestId(event.composedPath());
    if (ids.length === 0) return;
    for (const action of /** @type {const} */ (["grab", "release"])) {
      this.#remember({ t: performance.now(), type: "operation", ids, action });
    }
  }

  /** This is asked at each refresh, because no event reaches the window when the focus moves within a shadow root. */
  #followFocus() {
    const focused = focusedElement();
    if (!focused || focused === this.#focused) return;
    this.#focused = focused;
    // A move to the box that expressions are typed in leaves the attention where it was.
    if (this.#nearestId(selfAndAncestorsOf(focused)).length > 0) this.#attend(focused);
  }

  /** Tells the dialogues how the page has changed. */
  #refresh() {
    const shown = readElements(this.#find(), this.#attributesOf, this.#texts);
    const referred = this.#references.flatMap(({ ids }) => ids);
    const ids = this.#identities.update(shown, referred);
    const objects = shown.map(({ outline, attributes }, index) => ({ id: ids[index], outline, attributes }));
    const inView = objects.filter((_, index) => shown[index].isInView);
    this.#isAllInView = inView.length === objects.length;
    const changed = [this.#inView.update(inView, this.#references), this.#wholePage.update(objects, this.#references)];
    // Something else may be under the pointer now.
    if (changed.includes(true) && this.#attention) this.#attend(this.#attention);
    this.#followFocus();
  }
}
