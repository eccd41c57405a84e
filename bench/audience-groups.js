// Simulated groups of testers. Each entry is a bot, the games that it plays, and among how many testers they are shared.

/** Of one skill and style. */
const UNIFORM = [
  [['human:3000', 30, 6]],
  [['human:5000:planner', 30, 3]],
  [['human:8000', 30, 10]],
  [['human:12000:keeper', 30, 5]],
  [['human:6500:grabber', 30, 1]],
  [['human:20000', 30, 6]],
  [['human:10000:planner', 30, 30]],
];

const MIXED = [
  [
    ['human:2500', 22, 4],
    ['human:40000', 8, 2],
  ],
  [
    ['human:3000:planner', 10, 2],
    ['human:8000:keeper', 10, 2],
    ['human:22000:grabber', 10, 2],
  ],
  [
    ['human:4000', 15, 5],
    ['human:14000', 15, 5],
  ],
  [2500, 3700, 5500, 8000, 12_000, 18_000].map((score) => [`human:${score}`, 5, 1]),
  [
    ['human:7000:keeper', 25, 5],
    ['human:2000:grabber', 5, 1],
  ],
  [
    ['human:3500:grabber', 20, 4],
    ['human:11000:planner', 10, 2],
  ],
  [
    '2200',
    '3000:keeper',
    '4000:planner',
    '5000',
    '6000:grabber',
    '7500:keeper',
    '9000',
    '11000:grabber',
    '13000:planner',
    '16000',
  ].map((name) => [`human:${name}`, 3, 1]),
];

/** Not all of them play as `human` does. */
const OUTSIDE = [
  [['expectimax:2~0.2', 30, 6]],
  [['expectimax:1~0.05', 30, 3]],
  [['greedy', 30, 5]],
  [['human:expert~0.15', 30, 6]],
  [
    ['ordered~0.1', 15, 3],
    ['expectimax:2~0.3', 15, 3],
  ],
  [
    ['human:6000', 20, 4],
    ['expectimax:1', 10, 2],
  ],
];

export const GROUPS = [...UNIFORM, ...MIXED, ...OUTSIDE].map((members) => ({
  members,
  isOutside: OUTSIDE.includes(members),
}));
