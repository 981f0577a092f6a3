/* The loops of torch_loop.py, on the same buffers under the same names. c_loop.py compiles them for a width W. */

#include <string.h>

#if defined __AVX512F__
#pragma GCC target("prefer-vector-width=512")
#define LANES 16
#elif defined __AVX__
#define LANES 8
#else
#define LANES 4
#endif
#define GROUP 6 /* games whose products share one reading of the weights: their sums fill the registers */
#define EACH(i, count) for (int i = 0; i < (count); i++)
#define GAMES(g) for (int g = first; g < first + size; g++)

typedef float Lanes __attribute__((vector_size(4 * LANES), aligned(4)));

/* Reading the table is much of the time, so it stays in bfloat16 where the encoder made it so. */
#if BFLOAT16
typedef unsigned short Feature;
static inline float value(Feature x) { return (union { unsigned bits; float value; }){(unsigned)x << 16}.value; }
#else
typedef float Feature;
static inline float value(Feature x) { return x; }
#endif

/* The C library's is not vectorised everywhere. This is 2^n e^r, with the series of e^r to within 3e-7. */
static inline float exponential(float x) {
    float bounded = x < -80 ? -80 : x > 80 ? 80 : x;
    int n = (int)(bounded * 1.44269504f + 127.5f);
    float r = bounded - (n - 127) * 0.69314718f;
    union { int bits; float value; } power = {x < -80 ? 0 : n << 23};
    return power.value * (1 + r * (1 + r * (0.5f + r * (1.f / 6 + r * (1.f / 24 + r * (1.f / 120 + r / 720))))));
}

static inline float sigmoid(float x) { return 1 / (1 + exponential(-x)); }

static inline float squash(float x) { return 2 * sigmoid(2 * x) - 1; }

/* Over the last axis, in place. */
static void softmax(int rows, int columns, float scores[rows][columns]) {
    EACH(i, rows) {
        float top = scores[i][0];
        EACH(j, columns) top = scores[i][j] > top ? scores[i][j] : top;
        EACH(j, columns) scores[i][j] -= top;
    }
    float *flat = *scores;
    EACH(j, rows * columns) flat[j] = exponential(flat[j]);
    EACH(i, rows) {
        float total = 0;
        EACH(j, columns) total += scores[i][j];
        float share = 1 / total;
        EACH(j, columns) scores[i][j] *= share;
    }
}

/* out = x matrix, for `size` rows of x that lie `stride` apart. The matrix comes in panels of its columns. */
static void times(int size, int m, int n, const float *x, int stride, const float *panels, float out[GROUP][4 * W]) {
    const float *rows[GROUP];
    EACH(g, GROUP) rows[g] = x + (g < size ? g : 0) * stride;
    for (int j = 0; j < n; j += 2 * LANES) {
        const float *panel = panels + j / PANEL * PANEL * m + j % PANEL;
        Lanes sums[GROUP][2] = {0};
        EACH(k, m) EACH(g, GROUP) EACH(v, 2) sums[g][v] += rows[g][k] * ((const Lanes *)(panel + k * PANEL))[v];
        EACH(g, GROUP) EACH(v, 2) ((Lanes *)(out[g] + j))[v] = sums[g][v];
    }
}

/* scores = given + items . query */
static void score(int count, const Feature items[count][W], const float *restrict query, const float *given, float *scores) {
    EACH(i, count) {
        float sum = 0;
        EACH(k, W) sum += value(items[i][k]) * query[k];
        scores[i] = given[i] + sum;
    }
}

static void weighted_sum(int count, const float *weights, const Feature items[count][W], float *out) {
    float sums[W] = {0};
    EACH(i, count) EACH(k, W) sums[k] += weights[i] * value(items[i][k]);
    memcpy(out, sums, sizeof sums);
}

/* What both loops are given. */
#define GIVEN \
    int layers, int length, int games, int rows, int columns, int block, \
    const float weights[layers][2 * W * 4 * W], const float *cell_query, const float *combine, \
    const Feature cells[games][rows * columns][W], const Feature row_keys[games][rows][W], \
    const float cell_bias[games][rows * columns], const float row_bias[games][rows], \
    const float keep[layers][length][games][W]

void forward(
    GIVEN,
    float inputs[restrict layers][length + 1][games][2 * W], float carry[restrict layers][length + 1][games][W],
    float gates[restrict layers][length][games][4 * W],
    float combined[restrict length][games][2 * W], float squashed[restrict length][games][W],
    float alpha[restrict length][games][rows][columns], float beta[restrict length][games][rows],
    float gamma[restrict length][games][rows][columns]
) {
    float product[GROUP][4 * W];
    for (int first = 0; first < games; first += GROUP) EACH(t, length) {
        int size = games - first < GROUP ? games - first : GROUP;
        EACH(l, layers) {
            times(size, 2 * W, 4 * W, inputs[l][t][first], 2 * W, weights[l], product);
            GAMES(g) {
                float *gate = gates[l][t][g], *hidden = inputs[l][t + 1][g] + W;
                EACH(k, 4 * W) gate[k] += product[g - first][k];
                EACH(k, 2 * W) gate[k] = sigmoid(gate[k]);
                EACH(k, W) gate[2 * W + k] = squash(gate[2 * W + k]), gate[3 * W + k] = sigmoid(gate[3 * W + k]);
                EACH(k, W) carry[l][t + 1][g][k] = gate[W + k] * carry[l][t][g][k] + gate[k] * gate[2 * W + k];
                EACH(k, W) hidden[k] = gate[3 * W + k] * squash(carry[l][t + 1][g][k]);
                if (l + 1 < layers) EACH(k, W) inputs[l + 1][t][g][k] = hidden[k] * keep[l][t][g][k];
                else memcpy(combined[t][g], hidden, sizeof(float[W]));
            }
        }
        times(size, W, W, combined[t][first], 2 * W, cell_query, product);
        GAMES(g) {
            score(rows, row_keys[g], combined[t][g], row_bias[g], beta[t][g]);
            score(rows * columns, cells[g], product[g - first], cell_bias[g], *gamma[t][g]);
            softmax(1, rows, &beta[t][g]);
            softmax(rows, columns, gamma[t][g]);
            EACH(i, rows) EACH(j, columns) alpha[t][g][i][j] = beta[t][g][i] * gamma[t][g][i][j];
            weighted_sum(rows * columns, *alpha[t][g], cells[g], combined[t][g] + W);
        }
        times(size, 2 * W, W, combined[t][first], 2 * W, combine, product);
        GAMES(g) EACH(k, W) {
            squashed[t][g][k] = squash(product[g - first][k]);
            inputs[0][t + 1][g][k] = squashed[t][g][k] * keep[layers - 1][t][g][k];
        }
    }
}

/* `d_inputs` and `d_carry` are left as the gradients that reach the first word. */
void backward(
    GIVEN,
    const float carry[layers][length + 1][games][W], const float gates[layers][length][games][4 * W],
    const float squashed[length][games][W], const float alpha[length][games][rows][columns],
    const float beta[length][games][rows], const float gamma[length][games][rows][columns],
    const float d_attentional[length][games][W], float d_combined[restrict length][games][2 * W],
    float d_scores[restrict length][games][rows][columns],
    float d_gates[restrict layers][length][games][4 * W], float d_squashed[restrict length][games][W],
    float d_row_scores[restrict length][games][rows], float d_queries[restrict length][games][W],
    float d_inputs[restrict layers][games][2 * W], float d_carry[restrict layers][games][W]
) {
    float product[GROUP][4 * W], d_state[GROUP][W];
    for (int first = 0; first < games; first += GROUP) for (int t = length - 1; t >= 0; t--) {
        int size = games - first < GROUP ? games - first : GROUP;
        if ((t + 1) % block == 0) EACH(l, layers) {
            memset(d_inputs[l][first], 0, size * sizeof **d_inputs);
            memset(d_carry[l][first], 0, size * sizeof **d_carry);
        }
        GAMES(g) EACH(k, W) {
            float local = keep[layers - 1][t][g][k] * (1 - squashed[t][g][k] * squashed[t][g][k]);
            d_squashed[t][g][k] = local * (d_attentional[t][g][k] + d_inputs[0][g][k]);
        }
        times(size, W, 2 * W, d_squashed[t][first], W, combine, product);
        GAMES(g) {
            float (*d_score)[columns] = d_scores[t][g], *by_row = d_row_scores[t][g], overall = 0;
            EACH(k, 2 * W) d_combined[t][g][k] += product[g - first][k];
            score(rows * columns, cells[g], d_combined[t][g] + W, *d_score, *d_score);
            EACH(i, rows) {
                float sum = 0;
                EACH(j, columns) sum += d_score[i][j] *= alpha[t][g][i][j];
                EACH(j, columns) d_score[i][j] -= gamma[t][g][i][j] * sum;
                overall += by_row[i] = sum;
            }
            EACH(i, rows) by_row[i] -= beta[t][g][i] * overall;
            weighted_sum(rows, by_row, row_keys[g], d_state[g - first]);
            weighted_sum(rows * columns, *d_score, cells[g], d_queries[t][g]);
        }
        times(size, W, W, d_queries[t][first], W, cell_query, product);
        GAMES(g) EACH(k, W) d_state[g - first][k] += d_combined[t][g][k] + product[g - first][k];
        for (int l = layers - 1; l >= 0; l--) {
            GAMES(g) EACH(k, W) {
                const float *gate = gates[l][t][g] + k;
                float into = gate[0], forget = gate[W], new = gate[2 * W], out = gate[3 * W];
                float d_hidden = d_state[g - first][k] + d_inputs[l][g][W + k], cell = squash(carry[l][t + 1][g][k]);
                float d_cell = d_carry[l][g][k] + d_hidden * out * (1 - cell * cell);
                d_gates[l][t][g][k] = d_cell * new * into * (1 - into);
                d_gates[l][t][g][W + k] = d_cell * carry[l][t][g][k] * forget * (1 - forget);
                d_gates[l][t][g][2 * W + k] = d_cell * into * (1 - new * new);
                d_gates[l][t][g][3 * W + k] = d_hidden * cell * out * (1 - out);
                d_carry[l][g][k] = d_cell * forget;
            }
            times(size, 4 * W, 2 * W, d_gates[l][t][first], 4 * W, weights[l], product);
            GAMES(g) memcpy(d_inputs[l][g], product[g - first], sizeof **d_inputs);
            if (l) GAMES(g) EACH(k, W) d_state[g - first][k] = d_inputs[l][g][k] * keep[l - 1][t][g][k];
        }
    }
}
