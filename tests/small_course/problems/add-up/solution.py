first = int(input("First? "))
second = int(input("Second? "))
print("Total:", first + second)
