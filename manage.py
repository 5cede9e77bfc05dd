#!/usr/bin/env python
from turnwright.cli import main

if __name__ == "__main__":
    main()
