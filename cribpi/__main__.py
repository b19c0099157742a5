from cribpi.cli import main

main()
