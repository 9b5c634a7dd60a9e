import { lazy, Suspense, type ReactNode } from "react";
import { useCourse } from "./lessons/course-store.ts";
import { ProgramStep } from "./lessons/ProgramStep.tsx";
import "./lessons/lessons.css";

const CollectiveStep = lazy(() => import("./collectives/CollectiveStep.tsx"));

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
