// Written by scripts/fit-people.js. The style is fitted to games that people played and published on GitHub, in
// jongsh/2048-RL, antoineauger/2048AI, SimonMcCallum/2048-AI-scoring and hallabois/OispaHallaLB.

export const RECORDED_STYLE = {
  heightPull: 2.665,
  valuePull: -1.183,
  retreat: -0.753,
  drift: -0.804,
  corner: 0.697,
  merges: -0.03,
  largestMerge: 1.93,
  largestPair: 0.641,
  steps: 0.097,
  roughness: -0.392,
  climb: 0.134,
  disorder: -0.714,
  movedTiles: 1.25,
  movedLines: 2.01,
  gappedLines: -1.407,
};

/** For each style, some skills and the mean final score of each on the classic game. */
export const LADDERS = {
  recorded: {
    skills: [0.2, 0.3, 0.4, 0.5, 0.6, 0.75, 0.9, 1.1, 1.35, 1.7, 2.2, 3, 4.5, 8, 8.4, 8.8, 9.3, 9.9, 10.6, 11.4],
    scores: [
      1493, 1716, 2072, 2607, 3375, 4707, 6075, 7625, 8948, 10497, 12134, 13557, 14758, 15330, 17693, 22700, 28277,
      38393, 48194, 52847,
    ],
  },
  planner: {
    skills: [0.2, 0.3, 0.4, 0.5, 0.6, 0.75, 0.9, 1.1, 1.35, 1.7, 2.2, 3, 4.5, 8, 8.4, 8.8, 9.3, 9.9, 10.6, 11.4],
    scores: [
      1640, 2031, 2413, 2892, 3566, 4770, 6244, 8596, 11068, 13546, 16041, 18032, 20201, 21821, 23930, 29573, 35186,
      43199, 48836, 54600,
    ],
  },
  grabber: {
    skills: [0.2, 0.3, 0.4, 0.5, 0.6, 0.75, 0.9, 1.1, 1.35, 1.7, 2.2, 3, 4.5, 8, 8.4, 8.8, 9.3, 9.9, 10.6, 11.4, 12.4],
    scores: [
      1552, 1797, 2061, 2369, 2704, 3371, 4303, 5678, 7387, 9597, 11518, 13616, 15363, 16373, 20094, 25656, 32081,
      39418, 45605, 48411, 54117,
    ],
  },
  keeper: {
    skills: [0.2, 0.3, 0.4, 0.5, 0.6, 0.75, 0.9, 1.1, 1.35, 1.7, 2.2, 3, 4.5, 8, 8.4, 8.8, 9.3, 9.9, 10.6, 11.4],
    scores: [
      1502, 1811, 2384, 3248, 4325, 6103, 7578, 9292, 10573, 11903, 13333, 14005, 14607, 14290, 17183, 24049, 32162,
      41788, 49821, 52854,
    ],
  },
};
