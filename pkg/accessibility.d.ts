export function computeAccessibleName(element: Element, options?: { hidden?: boolean }): string;
export function computeAccessibleDescription(element: Element): string;
export function getRole(element: Element): string | null;
