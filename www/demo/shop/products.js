/**
 * @typedef {object} Product
 * @property {keyof typeof import("./texts.js").shopTexts.en.products} key
 * @property {number} dollars
 * @property {number} rating
 * @property {string} color
 * @property {string} drawing An SVG path, 24 units square.
 */

/** @type {Product[]} */
export const PRODUCTS = [
  {
    key: "backpack",
    dollars: 64,
    rating: 4.8,
    color: "#f6c445",
    drawing: "M5 21V11a6 6 0 0 1 6-6h2a6 6 0 0 1 6 6v10zM10 5V3h4v2M8 21v-7h8v7M8 17h8M10 9h4",
  },
  {
    key: "teapot",
    dollars: 38,
    rating: 4.5,
    color: "#f59ac0",
    drawing: "M8 20c-4-5-2-11 4-11s8 6 4 11zM12 9V6M10 6h4M6 16c-3 0-2-5-4-6h4l1 2M18 11c5-2 5 6 0 6",
  },
  {
    key: "umbrella",
    dollars: 22,
    rating: 4.1,
    color: "#7db9f5",
    drawing: "M2 13a10 9 0 0 1 20 0zM12 2v2M12 13v6a2 2 0 0 1-4 0M8 13c0-4 1-7 4-9 3 2 4 5 4 9",
  },
  {
    key: "mug",
    dollars: 12,
    rating: 4.6,
    color: "#f2635a",
    drawing: "M4 9h12v9a3 3 0 0 1-3 3H7a3 3 0 0 1-3-3zM16 11h2a3 3 0 0 1 0 6h-2M8 3v3M12 3v3",
  },
  {
    key: "lamp",
    dollars: 55,
    rating: 3.9,
    color: "#bf9bf0",
    drawing: "M8 3h8l3 9H5zM12 12v9M7 21h10M16 12v3",
  },
  {
    key: "clock",
    dollars: 29,
    rating: 4.3,
    color: "#fb9b4b",
    drawing: "M4 13a8 8 0 1 0 16 0 8 8 0 1 0-16 0M12 8v5l3 2M3 6l3-3M21 6l-3-3",
  },
];
