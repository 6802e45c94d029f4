pack: alias
doc: |
  Routes the CUDA compiler's macros through aliases of the project's own, so that one switch,
  PREFIX_NO_CUDA, turns all device code off. The pack runs once `alias.prefix` is set.
params:
  prefix:
    doc: What the aliases start with, such as EIGEN.
    regex: '^[A-Za-z_]\w*$'
  header:
    doc: The header that defines the aliases. It is created if it is missing.
    default: cuda_alias.h
    path: true
  macros:
    doc: The macros to replace. Those that you list join the default ones.
    default: [__CUDA_ARCH__, __CUDACC__]
    regex: '^[A-Za-z_]\w*$'
    extends: true
header:
  path: "{{header}}"
  guard: "{{prefix}}_CUDA_ALIAS_H_INCLUDED"
  preamble: |
    /* Aliases of the CUDA compiler's macros. Define {{prefix}}_NO_CUDA to turn them off. */
blocks:
  definition: |
    #if defined($MACRO) && !defined({{prefix}}_NO_CUDA)
      #define {{prefix}}_$BARE $MACRO
    #endif
conditions:
  bare-name:
    doc: The macro's name as its alias has it, such as CUDA_ARCH.
    takes: {macro: M}
    binds: [BARE]
    where: {M: {regex: '^_*(?<BARE>.*?)_*$'}}

  defines-an-alias:
    doc: This is the `#define` of an alias, or a condition around that.
    where:
      - has: &definition
          regex: '#[ \t]*define[ \t]+{{prefix}}_(\w+)[ \t]+\(?_*\1_*\b'
      - any: [{inside: *definition}, {conditional: {contains: *definition}}]

  is-redefined:
    doc: This file defines or undefines the compiler's macro.
    takes: {macro: MACRO}
    where: {has: {pattern: ["#define $MACRO", "#undef $MACRO"], where: {MACRO: "{{macros}}"}}}

  is-undefined-above:
    doc: A header that this file includes undefines the macro.
    takes: {macro: MACRO}
    binds: [HEADER]
    where:
      # Few trees have one at all, which spares each file a walk through all that it includes.
      - has: {scope: tree, regex: &undefines '#[ \t]*undef[ \t]+(?<MACRO>{{macros}})\b'}
      - has: {scope: includes, regex: *undefines, where: {path: {as: HEADER}}}

rules:
  - id: alias/macro
    summary: A CUDA compiler macro is used directly, not through the project's alias
    message: use {{prefix}}_$BARE in place of $MACRO
    doc: |
      Replaces each use, in every #if branch and macro body. The alias header gets the definition
      before its first use, also one that it may reach through a generated header, and a file that
      would not see that header gets an include. Verifying proves that the host and device passes
      compile the same code as before. When the project gives the alias another meaning, remove
      that definition or choose another prefix.
    safety: safe
    preserves: true
    pattern: $MACRO
    where:
      MACRO: {in: "{{macros}}"}
      bare-name: {macro: MACRO, as: BARE}
      defines-an-alias: false
    cases:
      - where: {is-redefined: {macro: MACRO}}
        message: this file defines or undefines $MACRO, which {{prefix}}_$BARE would not follow
      - where:
          position: {as: PLACE}
          argument-of:
            as: USER
            macro:
              parameters: {as: PARAMETER, position: {is: $PLACE}}
              body: {contains: {regex: ['#\s*(?<PARAMETER>\w+)', '\b(?<PARAMETER>\w+)\s*##']}}
        message: $USER quotes or pastes the name $MACRO itself, so {{prefix}}_$BARE would give another text
      - where: &alias-is-taken
          has:
            scope: tree
            regex: '#[ \t]*define[ \t]+{{prefix}}_(?<BARE>\w+)\b(?![ \t]+\(?_*\k<BARE>_*\b)'
        message: the project already defines {{prefix}}_$BARE as something other than $MACRO
      - &undefined-above
        where: {is-undefined-above: {macro: MACRO, as: HEADER}}
        safety: unsafe
        message: >
          use {{prefix}}_$BARE in place of $MACRO; check that no build of yours takes the #undef in
          $HEADER, which the alias would not follow
        fix: "{{prefix}}_$BARE"
    fix: "{{prefix}}_$BARE"
    blocks: [definition]

  - id: alias/comment
    summary: "A comment on #else or #endif repeats a renamed condition"
    message: the comment repeats a condition that now tests {{prefix}}_$BARE
    doc: |
      Follows the rename in a comment that repeats the condition. Other comments stay, and so does
      one whose condition stays.
    safety: safe
    preserves: true
    regex: '\b(?<MACRO>{{macros}})\b'
    region: comments
    where:
      - line: {contains: {pattern: ["#else", "#endif"]}}
      - bare-name: {macro: MACRO, as: BARE}
      - any:
          - closes: {has-word: "{{prefix}}_$BARE"}
          # alias/macro is about to change the condition.
          - closes: {has-word: $MACRO}
            defines-an-alias: false
            not:
              any:
                - is-redefined: {macro: MACRO}
                - *alias-is-taken
                - conditional: {suppressed: [alias, alias/macro]}
    cases: [*undefined-above]
    fix: "{{prefix}}_$BARE"
