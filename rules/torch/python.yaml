# What stops an extension's own Python package once the extension builds.
pack: torch
terms:
  function-class: '\Aclass\s+(?<CLASS>\w+)\s*\(\s*(?:\w+\.)*Function\s*\)'
  extends-function: '\s*\([\w.]*Function\b'
  arguments: '\((?:[^()]|\([^()]*\))*\)'
  # The end of an expression that gives a tensor of integers.
  makes-integers:
    - '\.(?:long|int|short)\(\)'
    - '\.(?:argmax|argmin|argsort|nonzero)\([^()]*\)'
    - '\btorch\.(?:(?:cuda\.)?(?:Long|Int)Tensor|randperm|randint){{arguments}}'
    - '\btorch\.arange\((?:[^().=]|\.(?:size\(\d\)|shape\[\d\])|device=[\w.]+)*\)'
    - '(?:dtype\s*=\s*|\.to\(|\.type\()torch\.(?:long|int\d*|LongTensor)\b[^()]*\)'
  keeps-type: '\.(?:view|reshape|squeeze|unsqueeze|flatten|contiguous|cuda|cpu|clone|detach|expand|repeat){{arguments}}'
  numpy-successors:
    {int: int, float: float, object: object, str: str, complex: complex, unicode: str}
  renamed-in-numpy:
    {float_: float64, complex_: complex128, unicode_: str_, string_: bytes_, Inf: inf, Infinity: inf, infty: inf,
     NaN: nan, product: prod, cumproduct: cumprod, alltrue: all, sometrue: any, round_: round}
  abstract-collections:
    [Callable, Container, Hashable, Iterable, Iterator, Mapping, MutableMapping, MutableSequence, MutableSet,
     Sequence, Set, Sized]
  renamed-in-python:
    time.clock: time.perf_counter
    inspect.getargspec: inspect.getfullargspec
    base64.encodestring: base64.encodebytes
    base64.decodestring: base64.decodebytes
  removed-from-python:
    importlib.find_loader: importlib.util.find_spec
    pkgutil.ImpImporter: importlib
    fractions.gcd: math.gcd
    numpy.asscalar: the array's item()
    numpy.in1d: numpy.isin
    numpy.trapz: numpy.trapezoid
    scipy.misc: imageio or Pillow for images, and scipy.special for the rest
    scipy.weave: Cython
    scipy.ndimage.imread: imageio.imread
    scipy.integrate.simps: scipy.integrate.simpson
    scipy.integrate.trapz: scipy.integrate.trapezoid
    scipy.integrate.cumtrapz: scipy.integrate.cumulative_trapezoid
    torch._six: the names of Python 3
    imp: importlib
    pkg_resources: importlib.metadata or importlib.resources

conditions:
  in-extension-project:
    doc: The tree builds a PyTorch extension.
    where:
      has: {scope: tree, language: python, region: code, regex: '\bcpp_extension\b'}

  has-fallback:
    doc: The code around the subject expects that it may be missing.
    where:
      suite: {regex: '\A(?:try|except|else)\b|\A(?:el)?if\b.*(?i:version|torch_major|hasattr|\bpy[23])'}

  in-function-class:
    doc: The subject is in a subclass of autograd's Function.
    binds: [CLASS, BODY]
    where:
      - has: {region: code, regex: '\bautograd\b'}
      - suite: {regex: "{{function-class}}", as: BODY}

  defines-a-function:
    doc: Some file of the tree has a subclass of autograd's Function.
    where: {has: {scope: tree, region: code, mentions: [[Function], [autograd]], regex: '\bclass\s+\w+{{extends-function}}'}}

  holds-state:
    doc: The class has a constructor or other methods, which a static Function cannot reach.
    takes: {body: BODY}
    where:
      BODY: {contains: {regex: '\bdef\s+(?!forward\b|backward\b)\w+\s*\(\s*self\b'}}

  gives-integers:
    doc: The subject ends in a call that makes a tensor of integers.
    where: {regex: '(?:{{makes-integers}})(?:{{keeps-type}})*\s*\z'}

  holds-integers:
    doc: The function gives this variable a tensor of integers, and nothing that may be another type.
    takes: {name: NAME}
    where:
      def:
        - any:
            - contains: {regex: '^[ \t]*(?<NAME>\w+)\s*=(?<VALUE>.*)', where: {VALUE: {gives-integers: true}}}
            - contains: {regex: '^[ \t]*\w+\s*,\s*(?<NAME>\w+)\s*=.*\.(?:topk|sort|max|min)\('}
        - not:
            contains:
              regex: '^[ \t]*(?<NAME>\w+)\s*=\s*(?<OTHER>.*)'
              where: {OTHER: {gives-integers: false, not: {regex: '^(?<FIRST>\w+)(?:\s*[%/]\s*\w+|(?:{{keeps-type}})+)\s*\z', FIRST: {is: $NAME}}}}

rules:
  - id: torch/legacy-function
    summary: An autograd Function has methods that are not static
    message: PyTorch raises when $CLASS is called; make $METHOD static, and call $CLASS.apply
    doc: The first parameter becomes the context, which has `save_for_backward` and takes attributes, as `self` did.
    language: any-python
    region: code
    regex: '\bdef\s+(?<METHOD>forward|backward)\s*\('
    mentions: [[Function], [autograd]]
    where:
      - in-function-class: {as: [CLASS, BODY]}
      - not: {inside: {regex: '@(?:static|class)method\b(?s:.*?)\bdef\s+\w+\s*\('}}
      # `apply` takes the method from the class, where it needs no decorator.
      - not:
          precedes: {regex: 'ctx\b'}
          any:
            - has: {region: code, regex: '\b(?<CLASS>\w+)\.apply\b'}
            - BODY: {contains: {regex: '@staticmethod\s+def\s+forward\b'}}
      - in-extension-project: true
    cases:
      - where: {holds-state: {body: BODY}}
        message: PyTorch raises when $CLASS is called; make $METHOD static, pass the constructor's arguments to $CLASS.apply, and return None as their gradients
    group: function $CLASS
    fix: "@staticmethod\n$MATCH"

  - id: torch/legacy-function-call
    summary: An autograd Function is called through an instance
    message: PyTorch raises when an instance of $CLASS is called; call $CLASS.apply
    language: any-python
    region: code
    regex: '(?<!class |nn\.|torch\.)\b(?<CALLED>[A-Z_]\w*)(?<ARGUMENTS>{{arguments}})(?![.:\w])'
    mentions: torch
    where:
      - in-extension-project: true
      - defines-a-function: true
      - has:
          scope: tree
          region: code
          mentions: [[Function], [autograd]]
          regex: '\bclass\s+(?<CALLED>\w+)(?={{extends-function}})'
          where: {in-function-class: {as: [CLASS, BODY]}}
      # An instance of a class with static methods may serve for its `apply` alone.
      - any:
          - precedes: {regex: '\('}
          - BODY: {not: {has-word: staticmethod}}
          - line: {regex: '(?<HOLDER>\w+)\s*=\s*[\w.]+\('}
            has: {region: code, regex: '\b(?<HOLDER>\w+)\('}
            not: {has: {region: code, regex: '\b(?<HOLDER>\w+)\.apply\b'}}
      # The name may mean a module of PyTorch or of the project instead.
      - not: {has: {region: code, regex: '\bfrom\s+torch\b.*\b(?<CALLED>[A-Z]\w*)'}}
      - any:
          - has: {region: code, regex: '\bclass\s+(?<CALLED>\w+){{extends-function}}'}
          - not: {has: {scope: tree, region: code, regex: '\bclass\s+(?<CALLED>\w+)\b(?!{{extends-function}})'}}
    cases:
      - where: {any: [{holds-state: {body: BODY}}, {ARGUMENTS: {regex: '\w'}}]}
        message: PyTorch raises when an instance of $CLASS is called; pass these arguments to $CLASS.apply
    group: function $CLASS
    edits: [{replace: ARGUMENTS, with: .apply}]

  - id: torch/integer-division
    summary: A tensor of integers is divided with /
    message: $NAME holds integers, which / truncated before PyTorch 1.7 and now divides exactly; write //, assuming that truncation was meant and nothing is negative
    doc: |
      This looks at a variable that its function makes with `arange`, `long()`, `argmax`, `topk` and the
      like, and only where the quotient is an index or the function takes the remainder too.
    safety: unsafe
    language: any-python
    region: code
    # It leaps to the word before the next slash, since trying each word takes most of this rule's time.
    regex: '[^/]*\b(?=\w)\K(*SKIP)(?<!\.)(?<NAME>[a-z_]\w*)\s*(?<SLASH>/)(?![/=])\s*(?<DIVISOR>[\w.]+)|[^/]++(*SKIP)(*F)'
    mentions: [[torch], [arange, long, short, int, int8, int16, int32, int64, argmax, argmin, argsort, nonzero, topk, sort, max, min, LongTensor, IntTensor, randperm, randint]]
    where:
      - not: {DIVISOR: {regex: '^\d*\.|^\d+e|^(?:float|math|np)\b'}}
      - holds-integers: {name: NAME}
      - any:
          - def: {contains: {regex: '\b(?<NAME>\w+)\s*%'}}
          - follows: {regex: '\['}
      # Who rounds the quotient knows that it has a fraction.
      - not: {line: {regex: '\.(?:int|long|floor|trunc)\(|\bfloor\('}}
      - in-extension-project: true
    edits: [{replace: SLASH, with: //}]

  - id: torch/numpy-names
    summary: An extension's package uses a name that NumPy removed
    message: NumPy no longer has $NAME; write $NEW
    language: any-python
    pattern: ["$MODULE:(np|numpy).$NAME:({{numpy-successors}})", "$MODULE:(np|numpy).$NAME:({{renamed-in-numpy}})"]
    where:
      - any: [{NAME: {in: "{{numpy-successors}}", as: NEW}}, {NAME: {in: "{{renamed-in-numpy}}", as: NEW}}]
      - has: {region: code, regex: '\bimport\s(?:.*,)?\s*numpy\b'}
      - has-fallback: false
      - in-extension-project: true
    cases:
      - where: {NAME: {in: "{{numpy-successors}}"}}
        fix: $NEW
    fix: $MODULE.$NEW

  - id: torch/python-names
    summary: An extension's package uses a name that Python, setuptools, SciPy or PyTorch removed
    message: current versions no longer have $NAME; use $NEW
    language: any-python
    region: code
    regex:
      - '(?<![\w.])(?:np|time|inspect|base64|importlib|pkgutil|fractions|numpy|scipy|torch)\.(?:clock|getargspec|(?:en|de)codestring|find_loader|ImpImporter|gcd|asscalar|in1d|trapz|misc|weave|_six|ndimage\.imread|integrate\.\w+)\b'
      - '\bfrom\s+(?:time|inspect|base64|importlib|fractions|scipy(?:\.ndimage|\.integrate)?)\s+import\s+(?:\w+\s*,\s*)*?\b(?:clock|getargspec|(?:en|de)codestring|find_loader|gcd|misc|weave|imread|simps|(?:cum)?trapz)\b'
      - '^[ \t]*(?:from|import)\s+\K(?:imp|pkg_resources)\b'
    where:
      - replace: [{'^np\.': numpy.}, {'^from\s+(\S+)\s.*\b(\w+)$': $1.$2}]
        as: NAME
      - NAME: {any: [{in: "{{renamed-in-python}}", as: NEW}, {in: "{{removed-from-python}}", as: NEW}]}
      - has-fallback: false
      - in-extension-project: true
    cases:
      - where: {in: "{{renamed-in-python}}"}
        message: $NAME no longer exists; use $NEW, assuming that the code takes its slightly different result
        safety: unsafe
        fix: $NEW

  - id: torch/abstract-collections
    summary: An extension's package takes an abstract class from collections
    message: since Python 3.10 $NAME is only in collections.abc
    language: any-python
    region: code
    regex:
      - '(?<![\w.])(?<MODULE>collections)\.(?<NAME>{{abstract-collections}})\b'
      - '\bfrom\s+(?<MODULE>collections)\s+import\s+(?:\w+\s*,\s*)*?(?<NAME>{{abstract-collections}})\b'
    where:
      - {has-fallback: false, in-extension-project: true}
      - not: {has: {regex: '\babc\s+as\s+collections\b'}}
    cases:
      - where: {regex: ^from, not: {line: {regex: 'import\s+(?:(?:{{abstract-collections}})\b[\s,]*)+(?:#|$)'}}}
    edits: [{replace: MODULE, with: collections.abc}]
