import type { languages } from "monaco-editor/editor";

const KEYWORDS = `allocatable allocate associate block call case character close common complex concurrent contains
  continue cycle data deallocate default dimension do double elemental else elseif elsewhere end enddo endif endwhere
  equivalence exit external forall format function go goto if implicit include integer intent interface intrinsic
  logical module none only open optional parameter pointer precision print private procedure program public pure read
  real recursive result return save select stop subroutine target then to type use where while write`.split(/\s+/);

/** What only a column's position tells, in fixed form. */
const COLUMN_RULES: languages.IMonarchLanguageRule[] = [
  [/^[c*](hpf\$|\$\w).*/, "keyword.directive"],
  [/^[c*].*/, "comment"],
  [/^ {5}[^ 0]/, "label"],
];

export function fortranGrammar(form: "free" | "fixed"): languages.IMonarchLanguage {
  return {
    ignoreCase: true,
    keywords: KEYWORDS,
    tokenizer: {
      root: [
        ...(form === "fixed" ? COLUMN_RULES : []),
        [/^\s*(#|!hpf\$|!\$\w).*/, "keyword.directive"],
        [/^\s*\d+(?=\s)/, "label"],
        [/!.*/, "comment"],
        [/'[^']*'?|"[^"]*"?/, "string"],
        [/\.[a-z]+\./, "keyword"],
        [/\d+(\.(?![a-z]+\.)\d*)?([edq][+-]?\d+)?(_\w+)?/, "number"],
        // Fortran reserves no words, and one that is assigned to is a name.
        [/[a-z_$][\w$]*(?=\s*=)/, "identifier"],
        [/[a-z_$][\w$]*/, { cases: { "@keywords": "keyword", "@default": "identifier" } }],
      ],
    },
  };
}

export const FORTRAN_EDITING: languages.LanguageConfiguration = {
  comments: { lineComment: "!" },
  brackets: [
    ["(", ")"],
    ["[", "]"],
  ],
};
