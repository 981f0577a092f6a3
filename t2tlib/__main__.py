import sys

from t2tlib.commands.main import main

sys.exit(main())
