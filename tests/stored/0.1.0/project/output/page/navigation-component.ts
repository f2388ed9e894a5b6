import { OrdersPage } from './orders-page';
import { PageObject } from './page-object';
import { StockPage } from './stock-page';

/**
 * The header and menus that most screens have.
 *
 * @component navigation
 */
export class NavigationComponent extends PageObject {
  readonly ordersLink = this.page.getByRole('navigation').getByRole('link', { name: 'Orders', exact: true });
  readonly stockLink = this.page.getByRole('navigation').getByRole('link', { name: 'Stock', exact: true });
  readonly mailLink = this.page.getByRole('navigation').getByRole('link', { name: 'Mail', exact: true });
  readonly peopleLink = this.page.getByRole('navigation').getByRole('link', { name: 'People', exact: true });
  readonly reportsLink = this.page.getByRole('navigation').getByRole('link', { name: 'Reports', exact: true });
  readonly helpLink = this.page.getByRole('navigation').getByRole('link', { name: 'Help', exact: true });

  async openOrders(): Promise<OrdersPage> {
    await this.ordersLink.click();
    return new OrdersPage(this.page);
  }

  async openStock(): Promise<StockPage> {
    await this.stockLink.click();
    return new StockPage(this.page);
  }
}
