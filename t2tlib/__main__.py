import sys

from t2tlib.cli import main

sys.exit(main())
