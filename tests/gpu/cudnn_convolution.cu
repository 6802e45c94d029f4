// Each algorithm that cuDNN 7's calls choose must keep to its limit, and compute what the host
// does.
// Links: -lcudnn
#include "arrays.h"
#include <cudnn.h>

const int BATCH = 2, CHANNELS = 8, FILTERS = 16, SIDE = 14, WINDOW = 3;
const int X = BATCH * CHANNELS * SIDE * SIDE, Y = BATCH * FILTERS * SIDE * SIDE;
const int W = FILTERS * CHANNELS * WINDOW * WINDOW;

struct Layer {
    cudnnHandle_t handle;
    cudnnTensorDescriptor_t x_shape, y_shape;
    cudnnFilterDescriptor_t w_shape;
    cudnnConvolutionDescriptor_t convolution;
    Numbers x = some<float>(X), w = some<float>(W), dy = some<float>(Y);
    Numbers y = Numbers(Y), dx = Numbers(X), dw = Numbers(W);

    Layer()
    {
        cudnnCreate(&handle);
        cudnnCreateTensorDescriptor(&x_shape);
        cudnnCreateTensorDescriptor(&y_shape);
        cudnnCreateFilterDescriptor(&w_shape);
        cudnnCreateConvolutionDescriptor(&convolution);
        cudnnSetTensor4dDescriptor(x_shape, CUDNN_TENSOR_NCHW, CUDNN_DATA_FLOAT, BATCH, CHANNELS,
                                   SIDE, SIDE);
        cudnnSetTensor4dDescriptor(y_shape, CUDNN_TENSOR_NCHW, CUDNN_DATA_FLOAT, BATCH, FILTERS,
                                   SIDE, SIDE);
        MUST(cudnnSetFilter4dDescriptor_v4(w_shape, CUDNN_DATA_FLOAT, CUDNN_TENSOR_NCHW, FILTERS,
                                           CHANNELS, WINDOW, WINDOW));
        MUST(cudnnSetConvolution2dDescriptor(convolution, 1, 1, 1, 1, 1, 1,
                                             CUDNN_CROSS_CORRELATION));
        for (int out = 0; out < Y; out++)
            for (int tap = 0; tap < W / FILTERS; tap++) {
                const int row = out / SIDE % SIDE + tap / WINDOW % WINDOW - 1,
                          column = out % SIDE + tap % WINDOW - 1;
                const int plane = out / (Y / BATCH) * CHANNELS + tap / (WINDOW * WINDOW);
                const int in = (plane * SIDE + row) * SIDE + column;
                const int weight = out / (SIDE * SIDE) % FILTERS * (W / FILTERS) + tap;

                if (row < 0 || row >= SIDE || column < 0 || column >= SIDE)
                    continue;
                y[out] += x[in] * w[weight];
                dx[in] += dy[out] * w[weight];
                dw[weight] += dy[out] * x[in];
            }
    }
};

// The three passes take their descriptors and arrays in the same order.
template <class Algorithm, class Preference, class Choose, class Measure, class Run, class A,
          class B, class C>
void pass(Layer &l, Choose choose, Measure measure, Run run, A a_shape, const Numbers &a, B b_shape,
          const Numbers &b, C c_shape, const Numbers &wanted, Preference none, Preference fastest,
          Preference limited)
{
    const float one = 1, zero = 0;
    const struct {
        Preference preference;
        size_t limit, most;
    } wishes[] = {{none, 1 << 30, 0},
                  {fastest, 0, ~(size_t)0},
                  {limited, 0, 0},
                  {limited, 4096, 4096},
                  {limited, 8 << 20, 8 << 20}};

    for (const auto &wish : wishes) {
        Algorithm algorithm = (Algorithm)0;
        size_t bytes = 0;

        MUST(choose(l.handle, a_shape, b_shape, l.convolution, c_shape, wish.preference, wish.limit,
                    &algorithm));
        MUST(measure(l.handle, a_shape, b_shape, l.convolution, c_shape, algorithm, &bytes));
        EXPECT(bytes <= wish.most, true);
        Array<float> first(a), second(b), result(wanted.size()), work(bytes / 4 + 1);
        MUST(run(l.handle, &one, a_shape, first, b_shape, second, l.convolution, algorithm,
                 bytes ? work.items : NULL, bytes, &zero, c_shape, result));
        EXPECT(differences(result.get(), wanted, 1e-2), 0);
    }
}

int main()
{
    Layer l;

    pass<cudnnConvolutionFwdAlgo_t>(
        l, cudnnGetConvolutionForwardAlgorithm, cudnnGetConvolutionForwardWorkspaceSize,
        cudnnConvolutionForward, l.x_shape, l.x, l.w_shape, l.w, l.y_shape, l.y,
        CUDNN_CONVOLUTION_FWD_NO_WORKSPACE, CUDNN_CONVOLUTION_FWD_PREFER_FASTEST,
        CUDNN_CONVOLUTION_FWD_SPECIFY_WORKSPACE_LIMIT);
    pass<cudnnConvolutionBwdDataAlgo_t>(
        l, cudnnGetConvolutionBackwardDataAlgorithm, cudnnGetConvolutionBackwardDataWorkspaceSize,
        cudnnConvolutionBackwardData, l.w_shape, l.w, l.y_shape, l.dy, l.x_shape, l.dx,
        CUDNN_CONVOLUTION_BWD_DATA_NO_WORKSPACE, CUDNN_CONVOLUTION_BWD_DATA_PREFER_FASTEST,
        CUDNN_CONVOLUTION_BWD_DATA_SPECIFY_WORKSPACE_LIMIT);
    pass<cudnnConvolutionBwdFilterAlgo_t>(
        l, cudnnGetConvolutionBackwardFilterAlgorithm,
        cudnnGetConvolutionBackwardFilterWorkspaceSize, cudnnConvolutionBackwardFilter, l.x_shape,
        l.x, l.y_shape, l.dy, l.w_shape, l.dw, CUDNN_CONVOLUTION_BWD_FILTER_NO_WORKSPACE,
        CUDNN_CONVOLUTION_BWD_FILTER_PREFER_FASTEST,
        CUDNN_CONVOLUTION_BWD_FILTER_SPECIFY_WORKSPACE_LIMIT);
    return verdict();
}
