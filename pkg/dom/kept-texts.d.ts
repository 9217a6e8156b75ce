export type Texts = {
    type: string;
    label: string;
    description: string;
    within: string;
    data: Record<string, string>;
};
export type Field = HTMLInputElement | HTMLSelectElement | HTMLTextAreaElement;
export declare class KeptTexts {
    #private;
    /**
     * Forgets the texts if the page has changed. Call it before each reading.
     * @param {number} count Of the elements that will be read.
     */
    check(count: number): void;
    /**
     * @param {Element} element
     * @param {(element: Element) => Texts} read
     */
    of(element: Element, read: (element: Element) => Texts): Texts;
    forget(): void;
}
