"""The packaged notebooks; `t2t run` executes them and `t2t lab` copies them out."""
