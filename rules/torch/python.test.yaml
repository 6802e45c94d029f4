examples:
  torch/legacy-function:
    - path: op.py
      files: {setup.py: from torch.utils.cpp_extension import CUDAExtension}
      keep: |
        class Twice(torch.autograd.Function):
            @staticmethod
            @only_if(
                mixed, custom_fwd
            )
            def forward(context, x):
                return 2 * x
    - path: op.py
      files: {setup.py: from torch.utils.cpp_extension import CUDAExtension}
      keep: |
        class Twice(torch.autograd.Function):
            @staticmethod
            def forward(ctx, x):
                return 2 * x
            def backward(ctx, grad):
                return 2 * grad
    - status: fixable
      path: op.py
      select: [torch/legacy-function-call]
      files: &extension {setup.py: from torch.utils.cpp_extension import CUDAExtension}
      before: |
        from torch.autograd import Function

        class Twice(Function):
            def forward(self, x):
                return 2 * x

            def backward(self, grad):
                return 2 * grad

        y = Twice()(x)
      after: |
        from torch.autograd import Function

        class Twice(Function):
            @staticmethod
            def forward(self, x):
                return 2 * x

            @staticmethod
            def backward(self, grad):
                return 2 * grad

        y = Twice.apply(x)
    - status: manual
      path: op.py
      files: *extension
      before: &with-state |
        import torch

        class Times(torch.autograd.Function):
            def __init__(self, factor):
                self.factor = factor

            def forward(self, x):
                return x * self.factor

        y = Times(2)(x)
    - path: op.py
      files: *extension
      keep: &static |
        import torch

        class Same(torch.autograd.Function):
            @staticmethod
            @custom_fwd
            def forward(ctx, x):
                return x

        class Layer(torch.nn.Module):
            def forward(self, x):
                return Same.apply(x) + Layer()(x)
    - path: op.py
      keep: *with-state
    - path: op.py
      files: {setup.py: from torch.utils.cpp_extension import CUDAExtension}
      keep: |
        import torch
        class Same(torch.autograd.Function):
            def forward(
                ctx, x):
                return x
        same = Same.apply

  torch/legacy-function-call:
    - status: fixable
      path: layer.py
      files: {setup.py: from torch.utils.cpp_extension import CUDAExtension, op.py: *static}
      before: |
        import torch
        y = Same()(x)
        later = Same()
        kept = Same()
        z = later(x) + kept.apply(x)
      after: |
        import torch
        y = Same.apply(x)
        later = Same.apply
        kept = Same()
        z = later(x) + kept.apply(x)
    - status: manual
      path: op.py
      files: *extension
      before: *with-state
    - path: op.py
      files: *extension
      keep: *static
    - path: layer.py
      files: {setup.py: from torch.utils.cpp_extension import CUDAExtension, op.py: *static, modules.py: "class Same(nn.Module): pass"}
      keep: |
        import torch
        from modules import Same
        y = Same()(x) + torch.nn.Same()(x)

  torch/integer-division:
    - status: unsafe
      path: rows.py
      files: *extension
      before: |
        import torch
        def row(table, cells):
            cell = cells.short()
            return table[cell / 8]
      after: |
        import torch
        def row(table, cells):
            cell = cells.short()
            return table[cell // 8]
    - status: unsafe
      path: cells.py
      files: *extension
      before: |
        import torch
        def place(scores, width):
            best, cell = scores.topk(1)
            return cell / width, cell % width, cell / 2.0, best / width
      after: |
        import torch
        def place(scores, width):
            best, cell = scores.topk(1)
            return cell // width, cell % width, cell / 2.0, best / width
    - path: cells.py
      files: *extension
      keep: |
        import torch
        def shades(count):
            cell = torch.arange(count)
            return cell / count
        def tints(count):
            cell = torch.arange(count)
            cell = cell.float()
            return cell / count, cell % 2
    - path: arrays.py
      files: *extension
      keep: |
        import numpy
        def place(scores, width):
            cell = scores.argmax()
            return cell / width, cell % width

  torch/numpy-names:
    - status: fixable
      path: data.py
      files: *extension
      before: |
        import os, numpy as np
        a = np.float(1)
      after: |
        import os, numpy as np
        a = float(1)
    - status: fixable
      path: data.py
      files: *extension
      before: |
        import numpy as np
        a = np.full(3, np.NaN).astype(np.int)  # not np.int64, nor "np.int"
      after: |
        import numpy as np
        a = np.full(3, np.nan).astype(int)  # not np.int64, nor "np.int"
    - path: data.py
      keep: |
        import numpy as np
        a = np.int(3)

  torch/python-names:
    - status: unsafe
      path: timer.py
      files: *extension
      before: started = time.clock()
      after: started = time.perf_counter()
    - status: manual
      path: data.py
      files: *extension
      before: |
        import imp
        from scipy import io, misc
        from scipy.misc import imread
        found = importlib.find_loader("op")
    - path: timer.py
      files: *extension
      keep: |
        """Replaces time.clock."""
        try:
            clock = time.perf_counter
        except AttributeError:
            clock = time.clock

  torch/abstract-collections:
    - path: sizes.py
      files: *extension
      keep: |
        import collections.abc as collections
        many = isinstance(size, collections.Iterable)
    - status: fixable
      path: sizes.py
      files: *extension
      before: |
        from collections import Mapping, Sequence
        many = isinstance(size, collections.Iterable)
      after: |
        from collections.abc import Mapping, Sequence
        many = isinstance(size, collections.abc.Iterable)
    - status: manual
      path: sizes.py
      files: *extension
      before: from collections import OrderedDict, Mapping
