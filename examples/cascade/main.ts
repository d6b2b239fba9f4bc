import { createTranslator } from "qhat";

const fallback = await createTranslator({ modelUrl: "models/t5-base" });
const translator = await createTranslator({ modelUrl: "models/t5-small", fallback });

const text = "The house is small. Shares tumbled as jittery traders dumped their holdings.";
const { sentences } = await translator.translate(text, { threshold: 0.4 });
for (const { translatedBy, translation, source } of sentences) {
  console.log(`${translatedBy ?? "withheld"}: ${translation ?? source}`);
}
