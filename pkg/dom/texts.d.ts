export declare const HEADING = "h1, h2, h3, h4, h5, h6, legend, caption, figcaption, [role=heading]";
/** One of several records: a row, a list item or a card. */
export declare const ITEM = "tr, li, article, figure, [role=row], [role=listitem], [role=article], [role=option]";
export type Run = {
    text: string;
    isHeading: boolean;
    isNested: boolean;
};
/**
 * The text on one line, cut to a length that a name can have.
 * @param {string} text
 */
export declare function shortened(text: string): string;
/**
 * The different texts as one.
 * @param {(string | null | undefined)[]} texts
 */
export declare const joined: (texts: (string | null | undefined)[]) => string;
/**
 * The visible text in `root`, in runs that end where a block does. An image gives its alt text.
 * @param {Element} root
 * @param {Element} [except] A part that is not read.
 */
export declare function runsOf(root: Element, except?: Element): Run[];
/**
 * What a container is called: its heading, or else its first words. A rating, a price or an initial is no name.
 * @param {Run[]} runs
 */
export declare function titleIn(runs: Run[]): string;
