package cafe;

public class Main {
  public static void main(String[] args) {
    var shelf = new Beans.Shelf(Integer.parseInt(args[0]));
    System.out.println("Order " + BeansEvaluator.action(shelf));
  }
}
