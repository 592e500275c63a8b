from kg_builder.cli import main

main()
