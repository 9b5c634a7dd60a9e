import { ExternalLink, Minimize, Moon, Presentation, Sun } from "lucide-react";
import type { ReactNode, SyntheticEvent } from "react";
import { exampleIn } from "../../scenario/examples.ts";
import { formatBytes } from "../../scenario/quantities.ts";
import type { Scenario } from "../../scenario/scenario.ts";
import { configurationOf } from "../../scenario/sides.ts";
import { IconButton } from "../controls/IconButton.tsx";
import { setEditing } from "../lessons/authoring.ts";
import { useCourse } from "../lessons/course-store.ts";
import { LessonPicker } from "../lessons/LessonPicker.tsx";
import { LessonTools, WaitingLesson } from "../lessons/LessonTools.tsx";
import { linkToScreen } from "../session/address.ts";
import { EMBEDDED, present, useAudience, useDisplay } from "../session/display-store.ts";
import { useSession } from "../session/session-store.ts";
import { useTheme } from "../theme/theme-store.ts";
import { ExamplePicker } from "./ExamplePicker.tsx";
import { ModeSwitch } from "./ModeSwitch.tsx";
import { Share } from "./Share.tsx";
import "./header.css";

function subjectOf(scenario: Scenario): string | undefined {
  if (scenario.kind !== "collective") return exampleIn(scenario)?.title;
  const { operation, bytes } = configurationOf(scenario, "after");
  return `${operation} of ${formatBytes(bytes)}`;
}

export function Header(): ReactNode {
  const { theme, toggle } = useTheme();
  const presenting = useDisplay((display) => display.presenting);
  const inLesson = useSession((session) => session.inLesson);
  const lessonTitle = useCourse(({ lesson }) => lesson?.title);
  const subject = useSession(({ scenario }) => subjectOf(scenario));
  const audience = useAudience();
  const title = inLesson ? lessonTitle : audience && subject;
  return (
    <header className="header">
      <h1>
        <img src="icon.svg" alt="" />
        Haloscope
      </h1>
      {!audience && !inLesson && <ModeSwitch />}
      {!audience && <LessonPicker />}
      {!audience && !inLesson && <ExamplePicker />}
      {title && <h2 className="header-title">{title}</h2>}
      <span className="push" />
      {!audience && (inLesson ? <LessonTools /> : <WaitingLesson />)}
      {!audience && <Share />}
      {EMBEDDED ? <OpenInFull /> : <PresentButton presenting={presenting} inLesson={inLesson} />}
      <IconButton
        icon={theme === "dark" ? Sun : Moon}
        label={theme === "dark" ? "Light theme" : "Dark theme"}
        onClick={toggle}
      />
    </header>
  );
}

function PresentButton({ presenting, inLesson }: Record<"presenting" | "inLesson", boolean>): ReactNode {
  if (presenting) return <IconButton icon={Minimize} label="Stop presenting" onClick={() => present(false)} />;
  function begin(): void {
    if (inLesson && useCourse.getState().editing) setEditing(false);
    present(true);
  }
  return (
    <button type="button" className="button present" onClick={begin}>
      <Presentation />
      Present
    </button>
  );
}

/** The link is made when it is about to be used, so that it has the playhead and any change. */
function OpenInFull(): ReactNode {
  const refresh = (event: SyntheticEvent<HTMLAnchorElement>): string =>
    (event.currentTarget.href = linkToScreen("page"));
  return (
    <a className="button" href="./" target="_blank" onPointerDown={refresh} onFocus={refresh} onClick={refresh}>
      <ExternalLink />
      Open in full
    </a>
  );
}
