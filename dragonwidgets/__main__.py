from dragonwidgets.cli.main import main

main()
