export const EXAMPLES: Record<string, string> = {
  Travel: "Where is the nearest train station? I would like two tickets to Berlin, please.",
  Pharmacy: "I am allergic to penicillin. Do you have something for a headache?",
  News: "The government announced a new plan on Monday. It aims to reduce emissions by 40 percent.",
  "Hard to translate":
    "Thank you for your help. He was chuffed to bits with his newfangled doohickey.",
};
