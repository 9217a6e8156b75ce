/**
 * What people call the parts of the built-in goals, each as the ids of its slots.
 * @type {Record<string, Record<string, string>>}
 */
export const REGIONS = {
  bridge: { HEAD: "6", ROOF: "6", BODY: "3457", FOOT: "12" },
  chapel: { HEAD: "46", ROOF: "347", NECK: "6", BODY: "12", FOOT: "125" },
  duck: { BEAK: "5", HEAD: "56", NECK: "47", BODY: "123", TAIL: "2" },
  fish: { BEAK: "12", HEAD: "12", BODY: "456", WING: "3457", TAIL: "37" },
  fox: { BEAK: "3", HEAD: "3", NECK: "2", BODY: "12", TAIL: "7", FOOT: "456" },
  lamp: { HEAD: "12", ROOF: "12", NECK: "456", BODY: "456", FOOT: "37" },
  rocket: { BEAK: "3", HEAD: "3", ROOF: "3", BODY: "12", WING: "45", TAIL: "67", FOOT: "6" },
  teapot: { BEAK: "57", HEAD: "4", ROOF: "4", BODY: "12", HANDLE: "3", FOOT: "6" },
};
