import { lazy, Suspense, type ReactNode } from "react";
import { useCourse } from "./course-store.ts";
import { ProgramStep } from "./ProgramStep.tsx";
import "./lessons.css";

const CollectiveStep = lazy(() => import("./CollectiveStep.tsx"));

export function LessonView(): ReactNode {
  const step = useCourse(({ lesson, index }) => lesson!.steps[index]);
  const { scenario } = step;
  if (scenario.kind === "program") return <ProgramStep step={step} scenario={scenario} />;
  return (
    <Suspense>
      <CollectiveStep step={step} scenario={scenario} />
    </Suspense>
  );
}
