import { FolderOpen, Pencil, Plus, X } from "lucide-react";
import { Tabs } from "radix-ui";
import type { ReactNode } from "react";
import type { Diagnostic, SourceFile } from "../../ir/diagnostic.ts";
import { Field } from "../controls/Field.tsx";
import { Flyout } from "../controls/Flyout.tsx";
import { IconButton } from "../controls/IconButton.tsx";
import { Row } from "../controls/Row.tsx";
import { chooseFiles, openFiles } from "../session/open-files.ts";
import { addFile, closeFile, renameFile } from "./file-changes.ts";

interface Props {
  readonly files: readonly SourceFile[];
  readonly shown: SourceFile;
  readonly problems: readonly Diagnostic[];
  readonly children: ReactNode;
}

export function FileTabs({ files, shown, problems, children }: Props): ReactNode {
  return (
    <div className="tab-bar">
      <Tabs.List className="tab-list" aria-label="Files">
        {files.map(({ name }) => (
          <Tabs.Trigger
            key={name}
            value={name}
            className="tab"
            data-faulty={problems.some(({ span }) => span?.file === name)}
          >
            {name}
          </Tabs.Trigger>
        ))}
      </Tabs.List>
      <IconButton icon={Plus} label="New file" onClick={() => addFile(files)} />
      <span className="push" />
      {children}
      <Flyout label="Rename" align="end" trigger={<IconButton icon={Pencil} label="Rename this file" />}>
        <div className="form">
          <Row name="Name" hint=".f90 is free form, .f fixed form and .c C. With no extension, the text decides.">
            <Field
              label="File name"
              size={40}
              value={shown.name}
              onEnter={(name) => renameFile(files, shown.name, name)}
            />
          </Row>
        </div>
      </Flyout>
      <IconButton icon={FolderOpen} label="Open files" onClick={() => chooseFiles(openFiles, { multiple: true })} />
      {files.length > 1 && <IconButton icon={X} label="Close this file" onClick={() => closeFile(files, shown)} />}
    </div>
  );
}
